#pragma once

#include <string>
#include <vector>

#include "base/includes.hpp"
#include "base/program_input.hpp"

/// What the layer asks of oclze-compile, the program that compiles on its behalf.
namespace oclze::helper {

/// One input of a build or a link, which owns its bytes.
struct Unit {
  InputKind kind{};
  Bytes bytes;
  std::string options;
  std::vector<IncludedFile> headers;
  SpecializationConstants constants;

  ProgramInput input() const { return {kind, bytes, options, constants}; }
};

enum class Task : char {
  /// Builds the one unit, and gives its binary.
  build = 'b',
  /// Compiles each unit, links them, and gives the binary.
  link = 'l',
  /// Builds the one unit, which is a binary, and gives the log.
  log = 'g',
};

struct Request {
  Task task{};
  std::string platform;
  std::string device;
  std::string link_options;
  std::vector<Unit> units;
};

std::string encode(const Request& request);
/// Throws if the bytes are cut short.
Request decode_request(std::string_view bytes);

/// Ends a whole answer, so that one that a crash cut short is not taken for it.
inline constexpr std::string_view end_of_answer = "\noclze: end of answer";
/// Ends a message that says why there is no answer.
inline constexpr std::string_view end_of_failure = "\noclze: end of failure";

}  // namespace oclze::helper
