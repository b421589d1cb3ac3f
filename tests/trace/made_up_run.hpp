#pragma once

#include "trace/sample.hpp"

namespace oclze::test {

/// Writes a run whose times count in microseconds from its start.
class MadeUpRun : public SampleRecording {
 protected:
  static constexpr std::uint64_t at(std::uint64_t us) { return 1000 + 1000 * us; }

  void command(const trace::Site& site, std::uint64_t start_us, std::uint64_t us,
               std::optional<std::uint64_t> bytes = std::nullopt) {
    const std::uint64_t key =
        Hasher().add(site.name).add_number(site.input ? site.input->hash : 0).value();
    writer
        .add_command(
            key, [&] { return std::optional(site); }, at(start_us), bytes)
        .set_times({at(start_us), at(start_us), at(start_us), at(start_us + us)});
  }

  void kernel(const std::string& name, std::uint64_t start_us, std::uint64_t us) {
    command({.name = name, .device = "GPU"}, start_us, us);
  }

  void transfer(std::uint64_t start_us, std::uint64_t us, std::uint64_t bytes) {
    command({.activity = trace::Activity::transfer, .name = "write", .device = "GPU", .queue = 1},
            start_us, us, bytes);
  }

  void build(std::uint64_t start_us, std::uint64_t us, const trace::Input& input = {}) {
    command({.activity = trace::Activity::build, .name = "clBuildProgram"}, start_us, us);
    writer.add_event(trace::Built{at(start_us), at(start_us + us), input.code, input.hash});
  }

  void call(trace::CallKind kind, std::string_view name, std::uint64_t start_us, std::uint64_t us,
            std::uint64_t own_us = 0) {
    writer.add_event(trace::Call{kind, name, at(start_us), 1000 * us, 1000 * own_us});
  }

  void allocate(std::uint64_t id, std::uint64_t time_us, std::uint64_t bytes) {
    writer.add_event(trace::Allocation{true, "clCreateBuffer", at(time_us), id, bytes});
  }

  void release(std::uint64_t id, std::uint64_t time_us, std::uint64_t bytes) {
    writer.add_event(trace::Allocation{true, "", at(time_us), id, bytes});
  }

  void begin_range(std::string_view name, std::uint64_t time_us) {
    writer.add_event(trace::NamedRange{name, at(time_us)});
  }

  void end_range(std::uint64_t time_us) {
    writer.add_event(trace::NamedRange{.end_ns = at(time_us)});
  }

  void exit_at(std::uint64_t time_us) { process->file.exiting(0, at(time_us)); }
};

}  // namespace oclze::test
