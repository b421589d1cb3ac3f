// make_recording FOLDER LAUNCHES [rich]

#include <array>
#include <bit>
#include <cstdio>
#include <string>

#include "trace/new_process.hpp"

namespace oclze {
namespace {

using trace::Activity;

/// Adds one of everything that a page can show, and 300 kernels on 35 queues.
void add_everything(trace::ThreadWriter& writer) {
  std::uint64_t key = 100;
  const auto add = [&](const trace::Site& site, std::uint64_t start, std::uint64_t ns) {
    writer
        .add_command(
            ++key, [&] { return std::optional(site); }, start)
        .set_times({start, start, start, start + ns});
  };
  writer.add_event(trace::NamedRange{"<i>step</i>", 1000});
  for (std::uint64_t i = 0; i < 300; ++i) {
    add({.name = "kernel_" + std::to_string(i + 1), .device = "GPU", .queue = 2 + i % 35},
        1'000'000 + 10'000 * i, 9000 - i);
  }
  writer.add_event(trace::NamedRange{.end_ns = 5'000'000});
  const trace::Site hot{
      .name = "hot", .device = "GPU", .queue = 36, .caller = "solve (app)", .spill_bytes = 64};
  add(hot, 5'000'000, 4'000'000);
  add({.name = "hot", .device = "GPU", .queue = 36, .tile = 1}, 5'000'000, 3'000'000);
  add({.activity = Activity::host_call, .name = "clFinish"}, 5'000'000, 4'000'000);
  for (std::uint64_t i = 0; i < 100; ++i) {
    const auto site = [] { return std::optional(trace::Site{.name = "sampled", .device = "GPU"}); };
    const std::uint64_t start = 100'000 + 2000 * i;
    const auto slot = writer.add_command(99, site, start, std::nullopt,
                                         {i % 2 == 0 ? Pick::drawn : Pick::passed_over});
    if (i % 2 == 0) slot.set_times({start, start, start, start + 1000});
  }
  writer.add_event(trace::Allocation{true, "clCreateBuffer", 2'000'000, 1, 1 << 20});
  writer.add_event(
      trace::Metric{"hot", "EuActive", "percent", 0, std::bit_cast<std::uint64_t>(87.5)});
  writer.tallies().count_failure(
      {"clBuildProgram", "CL_BUILD_PROGRAM_FAILURE", "", "error: <u>", 2000});
}

Result<void> make_recording(const fs::path& folder, std::uint64_t launches, bool is_rich) {
  const std::array sites{
      trace::Site{.activity = Activity::kernel, .name = "middle", .device = "<b>GPU</b>"},
      trace::Site{.activity = Activity::kernel,
                  .name = "</script><img src=x><!--\xff",
                  .device = "<b>GPU</b>"},
      trace::Site{.activity = Activity::kernel, .name = "zebra", .device = "<b>GPU</b>"}};
  constexpr std::array<std::uint64_t, 3> durations{3000, 1000, 2000};

  std::uint64_t now = 1000;
  const auto file = OCLZE_TRY(test::new_process(folder, now));
  trace::ThreadWriter writer(*file);
  for (std::uint64_t i = 0; i < launches; ++i) {
    const std::size_t which = i % sites.size();
    const auto slot = writer.add_command(
        which, [&] { return std::optional(sites.at(which)); }, now);
    slot.set_times({now, now, now, now + durations.at(which)});
    now += durations.at(which) + 500;
  }
  const auto copy = [] {
    return std::optional(trace::Site{.activity = Activity::transfer, .name = "upload", .queue = 1});
  };
  writer.add_command(3, copy, 1000, 4096).set_times({1000, 1000, 1000, 3048});
  writer.add_command(
      0, [&] { return std::optional(sites[0]); }, now);
  if (is_rich) add_everything(writer);
  file->file.exiting(0);
  return {};
}

}  // namespace
}  // namespace oclze

int main(int argc, char** argv) {
  const auto made = oclze::guarded(
      [&] { return oclze::make_recording(argv[1], std::stoull(argv[2]), argc > 3); });
  if (!made) std::fputs(made.error().message.c_str(), stderr);
  return made ? 0 : 1;
}
