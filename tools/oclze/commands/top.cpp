#include <algorithm>
#include <cstdio>
#include <memory>
#include <set>
#include <thread>

#include "base/error.hpp"
#include "base/text.hpp"
#include "commands/command.hpp"
#include "monitor/dashboard.hpp"
#include "monitor/live.hpp"
#include "monitor/pace.hpp"
#include "monitor/snapshot_json.hpp"
#include "monitor/terminal.hpp"
#include "system/simulation.hpp"

namespace oclze::command {
namespace {

struct TopOptions {
  bool once = false;
  bool json = false;
  std::optional<std::uint32_t> count;
  std::optional<std::uint32_t> interval_ms;
  std::vector<std::string> devices;
  std::optional<system::SimulatedGpu> gpu;
};

Result<void> print_samples(monitor::Watch& watch, const TopOptions& options,
                           std::chrono::milliseconds interval) {
  const auto count = options.once ? 1 : options.count;
  auto due = monitor::Clock::now();
  OCLZE_TRY(watch.sample());  // Rates need an earlier sample.
  std::set<std::string> told;
  for (std::uint64_t shown = 0; !count || shown < *count; ++shown) {
    std::this_thread::sleep_until(due = monitor::next_due(due, interval));
    const auto samples = OCLZE_TRY(watch.sample());
    if (options.json) {
      print(monitor::samples_json(samples, watch.notes()));
    } else {
      monitor::Dashboard dashboard;
      dashboard.add(samples);
      print((shown > 0 ? "\n" : "") + dashboard.plain());
      for (const auto& note : monitor::notes_of(samples)) {
        if (told.insert(note).second) tell(note);
      }
    }
    if (std::fflush(stdout) != 0) return system_error("cannot write the output", errno);
  }
  return {};
}

Result<int> show_top(const TopOptions& options) {
  if (options.gpu) OCLZE_TRY(system::simulate(*options.gpu));
  auto watch = monitor::Watch::open(DeviceType::any, options.devices);
  if (!watch && watch.error().kind == ErrorKind::invalid_argument)
    return as_wrong_usage(watch.error());
  if (!watch) {
    if (options.json) print(monitor::samples_json({}, split(watch.error().message, "\n")));
    return watch.error();
  }
  std::ranges::for_each(watch->notes(), tell);

  const std::chrono::milliseconds interval(options.interval_ms.value_or(options.once ? 250 : 1000));
  const bool live =
      !options.once && !options.count && !options.json && monitor::Terminal::is_available();
  OCLZE_TRY(live ? monitor::show_live(*watch, interval) : print_samples(*watch, options, interval));
  return done;
}

}  // namespace

Command add_top(CLI::App& app) {
  auto options = std::make_shared<TopOptions>();
  CLI::App* top =
      app.add_subcommand("top", "Watch the load on Level Zero devices, and their processes");
  CLI::Option* once = top->add_flag("--once", options->once, "Print one sample, and end");
  add_count_option(*top, "--count", options->count, "Print this many samples, and end")
      ->excludes(once);
  add_interval_option(*top, "--interval", options->interval_ms,
                      "The time between samples; 1000 by default, or 250 with --once");
  add_list_option(*top, "--device", options->devices, "Only these, by number or PCI address: 0,2")
      ->type_name("LIST");
  top->add_flag("--json", options->json, "Every reading, as a line of JSON a sample");
  add_gpu_option(*top, "--simulate", options->gpu);
  return {top, [options] { return show_top(*options); }};
}

}  // namespace oclze::command
