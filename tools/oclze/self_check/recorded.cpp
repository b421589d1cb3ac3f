// The checks of a recording of the known work.
#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "base/units.hpp"
#include "dump/layout.hpp"
#include "recording/model.hpp"
#include "recording/walk.hpp"
#include "self_check/known_work.hpp"
#include "self_check/worker.hpp"
#include "system/tool.hpp"
#include "trace/folder.hpp"

namespace oclze::self_check {
namespace {

constexpr std::size_t largest_file = std::size_t{64} << 20;

/// Runs this very command.
Result<system::ToolOutput> run_oclze(std::vector<std::string> arguments) {
  const fs::path command = fs::read_symlink("/proc/self/exe");
  return system::run_tool({command.c_str(), "it has been removed", std::chrono::minutes(1)},
                          std::move(arguments));
}

/// Reads the last line that starts like JSON, since a driver may print too.
Result<Account> record_known_work(const Device& device, const fs::path& folder) {
  const auto output =
      OCLZE_TRY(run_oclze({"run", "--quiet", "--output", folder, "--dump", "--capture", "scale",
                           "--", fs::read_symlink("/proc/self/exe"), "doctor", "--known-work",
                           std::to_string(device.number)}));
  const auto lines = split(output.out, "\n");
  const auto last = std::find_if(lines.rbegin(), lines.rend(),
                                 [](const std::string& line) { return line.starts_with("{\""); });
  if (output.succeeded && last != lines.rend()) return nlohmann::json::parse(*last).get<Account>();
  const auto said = split(output.err, "\n");
  return make_error(ErrorKind::driver, "the known work failed: {}",
                    said.empty() ? "it crashed" : join(said, "; "));
}

Outcome check_counts(const recording::Summary& summary, const Account& account) {
  std::map<std::string, std::uint64_t> launches;
  for (const recording::Row* row : summary.rows_of(trace::Activity::kernel))
    launches[row->symbol] += row->stats.calls;
  std::uint64_t bytes = 0;
  for (const recording::Row* row : summary.rows_of(trace::Activity::transfer))
    bytes += row->bytes.value_or(0);
  constexpr std::uint64_t moved = 2 * value_count * sizeof(std::uint32_t);
  std::uint64_t all = 0;
  for (const auto& [name, count] : launches) all += count;
  const std::uint64_t made = scale_launches + account.spins.size();
  return passed_if(
      all == made && launches["scale"] == scale_launches &&
          launches["spin"] == account.spins.size() && bytes == moved,
      fmt::format("{} of {} launches, and {} of {} bytes copied", all, made, bytes, moved));
}

/// Collects the times of the launches of "spin", in their order.
struct SpinTimes : recording::Listener {
  std::vector<Timestamps> times;

  trace::CommandSink sink_for(const trace::Site& site) override {
    if (site.activity != trace::Activity::kernel || site.name != "spin" || site.tile) return {};
    return [this](const trace::Command& command) {
      if (command.state == trace::State::timed) times.push_back(command.times);
    };
  }
};

double ratio_of(const Timestamps& ours, std::uint64_t other_ns) {
  return static_cast<double>(ours.end_ns - ours.start_ns) /
         static_cast<double>(std::max<std::uint64_t>(other_ns, 1));
}

/// Each launch must lie between the host's readings, and the closest must nearly fill that time.
Outcome check_host_clock(std::span<const Timestamps> ours, std::span<const Spin> own) {
  constexpr std::uint64_t allowed_ns = 500'000;
  std::uint64_t outside_ns = 0;
  double closest = 0;
  for (std::size_t i = 0; i < own.size(); ++i) {
    outside_ns =
        std::max({outside_ns, own[i].before_ns - std::min(own[i].before_ns, ours[i].start_ns),
                  ours[i].end_ns - std::min(ours[i].end_ns, own[i].after_ns)});
    closest = std::max(closest, ratio_of(ours[i], own[i].after_ns - own[i].before_ns));
  }
  const std::string detail =
      fmt::format("a launch takes {:.1f}% of the host's wait for it", 100 * closest);
  if (outside_ns <= allowed_ns) return passed_if(closest >= 0.8 && closest <= 1.01, detail);
  return {Verdict::failed,
          fmt::format("{}, and one lies {} outside", detail, format_duration(outside_ns))};
}

Outcome check_events(std::span<const Timestamps> ours, std::span<const Spin> own) {
  double worst = 0;
  for (std::size_t i = 0; i < own.size(); ++i)
    worst = std::max(worst, std::abs(ratio_of(ours[i], own[i].event_ns) - 1));
  // Level Zero gives a program the length of a tick in whole nanoseconds.
  return passed_if(worst <= 0.02,
                   fmt::format("{} times differ by at most {:.2f}%", own.size(), 100 * worst));
}

void check_times(const fs::path& folder, const recording::Summary& summary, const Account& account,
                 RecordedChecks& checks) {
  SpinTimes listener;
  if (const auto recorded = trace::open_recording(folder))
    recording::walk(*recorded, std::array<recording::Listener*, 1>{&listener});
  if (listener.times.size() != account.spins.size()) {
    checks.host_clock = checks.events = {
        Verdict::failed,
        fmt::format("{} times for {} launches{}{}", listener.times.size(), account.spins.size(),
                    summary.notes.empty() ? "" : ": ", join(summary.notes, "; "))};
    return;
  }
  const auto ours = std::span(listener.times).last(long_spins);
  const auto own = std::span(account.spins).last(long_spins);
  checks.host_clock = check_host_clock(ours, own);
  checks.events = check_events(ours, own);
}

Result<Outcome> check_dump(const Device& device, const fs::path& folder) {
  const auto builds = list_folder(folder / trace::layout::dump / dump::layout::builds);
  if (builds.size() != 1)
    return Outcome{Verdict::failed, fmt::format("it has {} builds, not 1", builds.size())};
  const bool is_opencl = device.api == Api::opencl;
  const fs::path input =
      builds[0] / dump::layout::input(is_opencl ? InputKind::source : InputKind::spirv);
  if (OCLZE_TRY(read_file(input, largest_file)) !=
      as_text(is_opencl ? known_source() : known_spirv()))
    return Outcome{Verdict::failed, "it has other code than was built"};
  const std::string binary = OCLZE_TRY(read_file(builds[0] / dump::layout::binary, largest_file));
  const std::uint64_t wrong = OCLZE_TRY(count_wrong_values(device, binary));
  if (wrong > 0 && !device.is_simulated)
    return Outcome{Verdict::failed, "its binary gives wrong values"};
  const char* use = device.is_simulated ? "loads" : "runs again";
  if (!device.is_intel_gpu)
    return Outcome{Verdict::passed, fmt::format("it has the code, and its binary {}", use)};
  const bool has_isa = fs::exists(builds[0] / dump::layout::isa("scale"));
  return passed_if(has_isa, fmt::format("it has the code and {} ISA, and its binary {}",
                                        has_isa ? "the" : "no", use));
}

Result<Outcome> check_replay(const Device& device, const fs::path& folder) {
  const auto output =
      OCLZE_TRY(run_oclze({"replay", folder, "--json", "--device", std::to_string(device.number)}));
  const auto document = nlohmann::json::parse(
      output.out.substr(std::min(output.out.find("{\n"), output.out.size())), nullptr, false);
  if (!document.is_object()) return Outcome{Verdict::failed, std::string(trim(output.err))};
  const auto verdict = document.at("launches").at(0).at("verdict").get<std::string>();
  if (device.is_simulated && output.succeeded) return nothing_executes;
  return passed_if(verdict == "identical" && output.succeeded,
                   "the replay's verdict is " + verdict);
}

}  // namespace

RecordedChecks check_recording(const Device& device, const fs::path& scratch) {
  const auto all = [](const Outcome& each) {
    return RecordedChecks{each, each, each, each, each, each};
  };
  if (device.api == Api::level_zero && !device.takes_spirv)
    return all({Verdict::not_checked, "the device takes no SPIR-V"});
  const fs::path folder = scratch / std::to_string(device.number);
  const auto account = record_known_work(device, folder);
  const auto summary = account ? recording::summarize(folder, {}) : account.error();
  RecordedChecks checks =
      all(summary ? nothing_executes : Outcome{Verdict::not_checked, "there is no recording"});
  if (!summary) {
    checks.results = {Verdict::failed, summary.error().message};
    return checks;
  }
  checks.counts = check_counts(*summary, *account);
  checks.dump = isolated([&] { return check_dump(device, folder); });
  checks.replay = isolated([&] { return check_replay(device, folder); });
  if (device.is_simulated) return checks;
  checks.results = passed_if(
      account->wrong_values == 0,
      fmt::format("{} of {} values are right", value_count - account->wrong_values, value_count));
  check_times(folder, *summary, *account, checks);
  return checks;
}

}  // namespace oclze::self_check
