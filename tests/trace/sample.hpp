#pragma once

#include "support/results.hpp"
#include "support/sandbox.hpp"
#include "trace/new_process.hpp"
#include "trace/reader.hpp"

namespace oclze::test {

/// A recording in the folder "r", with one process and one thread.
class SampleRecording : public testing::Test {
 protected:
  trace::Slot begin(const trace::Site& site, std::optional<std::uint64_t> bytes = std::nullopt) {
    return writer.add_command(
        std::hash<std::string>()(site.name), [&] { return std::optional(site); }, 1000, bytes);
  }

  void add(const std::string& name, std::uint64_t start_ns, std::uint64_t duration_ns) {
    begin({.name = name, .device = "GPU", .shape = LaunchShape{{64, 2}, Range(8, 1)}})
        .set_times({start_ns - 30, start_ns - 20, start_ns, start_ns + duration_ns});
  }

  Sandbox sandbox;
  std::unique_ptr<trace::ProcessWriter> process = must(new_process("r", 1000));
  trace::ThreadWriter writer{*process};
};

}  // namespace oclze::test
