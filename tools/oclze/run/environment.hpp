#pragma once

#include <string>
#include <vector>

#include "run/session.hpp"

namespace oclze::run {

struct Choices {
  bool dump = false;
  bool host_calls = false;
  bool log_calls = false;
  bool callers = false;
  std::optional<std::string> metrics;
  std::vector<std::string> include;
  std::vector<std::string> exclude;
  std::vector<std::string> captures;
  std::optional<std::uint32_t> sample;
  /// These paths are absolute.
  std::optional<std::string> tuning_file;
  std::vector<std::string> replacements;
  std::vector<std::string> added_options;
  bool cache = false;

  bool changes_kernels() const {
    return tuning_file || !replacements.empty() || !added_options.empty();
  }
};

/// Sets this process's environment so that the programs it starts record to the session. Gives
/// anything that the user should know about how.
Result<std::vector<std::string>> prepare_environment(const Session& session,
                                                     const Choices& choices);

/// Turns off the binary caches of OpenCV and pyopencl, unless the user has chosen. A kernel that
/// they load from there has no source to capture or change, and is another variant.
void keep_sources_in_sight();

/// Puts a value in front of those that a colon-separated variable has.
void prepend(const char* variable, const std::string& value);

}  // namespace oclze::run
