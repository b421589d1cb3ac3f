#pragma once

#include <functional>
#include <string>
#include <vector>

#include <oclze/device_info.hpp>

#include "base/files.hpp"

namespace oclze::self_check {

enum class Verdict { passed, failed, not_checked };

struct Outcome {
  Verdict verdict = Verdict::not_checked;
  /// Says what was seen, or why nothing could be.
  std::string detail;
};

inline Outcome passed_if(bool holds, std::string detail) {
  return {holds ? Verdict::passed : Verdict::failed, std::move(detail)};
}

inline const Outcome nothing_executes{Verdict::not_checked, "nothing executes on a simulated GPU"};

struct Device {
  /// Its number in 'oclze devices', and its place among the devices of its API.
  std::size_t number = 0;
  std::size_t position = 0;
  Api api{};
  std::string name;
  std::string driver;
  bool is_simulated = false;
  /// Intel's GPUs give their kernels' ISA.
  bool is_intel_gpu = false;
  /// A Level Zero device cannot run the known work without it.
  bool takes_spirv = false;
};

struct RecordedChecks {
  Outcome results;
  Outcome counts;
  Outcome host_clock;
  Outcome events;
  Outcome dump;
  Outcome replay;
};

/// Records the known work as a user would record a program, and checks the recording.
RecordedChecks check_recording(const Device& device, const fs::path& scratch);

// These two load the drivers.
Result<Outcome> check_thread_marks(const Device& device);
Result<Outcome> check_sysman(const Device& device);

/// Runs a check in a child process. An error or a crash fails it.
Outcome isolated(const std::function<Result<Outcome>()>& check);

}  // namespace oclze::self_check
