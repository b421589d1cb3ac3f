// make_recording FOLDER LAUNCHES

#include <array>
#include <cstdio>
#include <string>

#include "trace/new_process.hpp"

namespace oclze {
namespace {

Result<void> make_recording(const fs::path& folder, std::uint64_t launches) {
  using trace::Activity;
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
  file->file.exiting(0);
  return {};
}

}  // namespace
}  // namespace oclze

int main(int /*argc*/, char** argv) {
  const auto made =
      oclze::guarded([&] { return oclze::make_recording(argv[1], std::stoull(argv[2])); });
  if (!made) std::fputs(made.error().message.c_str(), stderr);
  return made ? 0 : 1;
}
