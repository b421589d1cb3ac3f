#include "replay/replay.hpp"

#include <memory>

#include "base/error.hpp"
#include "base/launch_shape.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"
#include "capture/request.hpp"
#include "commands/replay_options.hpp"
#include "recording/model.hpp"
#include "system/simulation.hpp"

namespace oclze::command {
namespace {

struct ReplayOptions {
  std::string path;
  replay::Request request;
  std::optional<system::SimulatedGpu> gpu;
  bool json = false;
};

void add_local(CLI::App& command, replay::Edits& edits) {
  const auto choose = [&edits](const std::string& text) {
    edits.local = if_known(parse_local(text));
    if (!edits.local) throw CLI::ValidationError("--local: " + parse_local(text).error().message);
  };
  add_text_option(command, "--local", choose,
                  "Try this local size, such as 16x16, or auto for the driver's")
      ->type_name("SIZE");
}

/// Gives the median time of each site that has enough launches to outweigh a captured one.
std::map<std::uint64_t, std::uint64_t> recorded_medians(const fs::path& capture) {
  std::map<std::uint64_t, std::uint64_t> by_site;
  const auto summary = recording::summarize(capture / ".." / "..", {.by_shape = true}).value_or({});
  for (const recording::Row* row : summary.rows_of(trace::Activity::kernel)) {
    const auto& time = row->stats.time;
    if (row->shape && row->variant->input && time && time->count >= 3)
      by_site.emplace(capture::site_of(row->symbol, row->variant->input->hash, *row->shape),
                      time->median_ns);
  }
  return by_site;
}

Result<int> replay_all(ReplayOptions& options) {
  replay::Request& request = options.request;
  if (options.gpu) {
    OCLZE_TRY(system::simulate(*options.gpu));
    request.setup.is_simulating = true;
  }
  const auto folders = OCLZE_TRY(captures_named(options.path));
  if (folders.size() > 1 && request.emit_folder) {
    return as_wrong_usage(make_error(ErrorKind::invalid_argument,
                                     "--emit takes one capture, such as {}, and {} has {}",
                                     folders[0].native(), options.path, folders.size()));
  }
  std::vector<replay::Replayed> all;
  bool has_failed = false;
  const auto medians = recorded_medians(folders.front());
  for (const fs::path& folder : folders) {
    auto replayed = replay::replay(folder, request);
    has_failed = has_failed || !replayed || replayed->has_failed();
    if (!replayed && folders.size() == 1) return replayed.error();
    if (!replayed) {
      tell(replayed.error().message);
      continue;
    }
    const capture::Launch& launch = replayed->launch;
    const auto median = medians.find(capture::site_of(launch.kernel, launch.input, launch.shape));
    if (median != medians.end()) replayed->recorded_ns = median->second;
    if (!options.json) print((all.empty() ? "" : "\n") + replay::replay_text(*replayed));
    all.push_back(*std::move(replayed));
  }
  if (options.json) print(replay::replay_json(all));
  if (request.emit_folder && all.front().launch.has_inputs())
    tell(fmt::format("the program is in {}; build it with make", *request.emit_folder));
  return has_failed ? failed : done;
}

}  // namespace

Result<std::vector<fs::path>> captures_named(const std::string& path) {
  auto folders = OCLZE_TRY(replay::find_captures(path));
  if (!folders.empty()) return folders;
  const auto summary = recording::explain(path);
  if (summary) std::ranges::for_each(summary->notes, tell);
  return make_error(ErrorKind::invalid_argument, "{} {}; 'oclze run --capture GLOB' makes one",
                    path, summary ? "has no capture" : "is neither a capture nor a recording");
}

void add_setup_options(CLI::App& command, replay::Setup& setup) {
  add_count_option(
      command, "--device", setup.device,
      "A device's number in 'oclze devices'; by default the captured one, or the nearest", 0);
  const auto choose_tolerance = [&setup](const std::string& text) {
    setup.tolerance = parse_number<double>(trim(text));
    if (setup.tolerance >= 0.0) return;
    throw CLI::ValidationError(
        fmt::format("--tolerance takes a number such as 1e-5 or 0, not '{}'", text));
  };
  add_text_option(command, "--tolerance", choose_tolerance,
                  "The relative error that floating point may have; by default 1e-4 for float")
      ->type_name("X");
  const auto add_type = [&setup](const std::string& text) {
    const auto sides = split(text, "=");
    const auto type = sides.size() == 2 ? replay::element_type_named(sides[1]) : std::nullopt;
    if (!type) {
      throw CLI::ValidationError(
          fmt::format("--type takes an argument's name or number, = and one of {}; not '{}'",
                      replay::element_type_names(), text));
    }
    setup.types[std::string(trim(sides[0]))] = *type;
  };
  add_text_option(command, "--type", add_type,
                  "Compare an argument by this type, and not by its declared one")
      ->trigger_on_parse()
      ->type_name("ARGUMENT=TYPE");
  constexpr std::uint32_t week = 7 * 24 * 3600;
  add_count_option(command, "--timeout", setup.timeout_s,
                   "Take a launch that lasts longer for a hang", 1, week)
      ->type_name("SECONDS");
}

Command add_replay(CLI::App& app) {
  auto options = std::make_shared<ReplayOptions>();
  replay::Request& request = options->request;
  CLI::App* command =
      app.add_subcommand("replay", "Run a captured launch alone, check it, and try a change");
  command->add_option("PATH", options->path, "A recording with captures, or one capture")
      ->required();
  add_output_option(*command, "--source", request.edits.source,
                    "Try this source, SPIR-V or binary");
  add_output_option(*command, "--isa", request.edits.isa, "Try this binary from 'oclze assemble'")
      ->excludes("--source");
  add_text_option(
      *command, "--options", [&request](const std::string& text) { request.edits.options = text; },
      "Try with these build options added");
  add_local(*command, request.edits);
  command->add_flag("--check", request.checks,
                    "Look for races and accesses out of bounds with Oclgrind, and count the work");
  add_output_option(*command, "--emit", request.emit_folder,
                    "Write a stand-alone C program that makes the launch")
      ->type_name("DIR");
  add_setup_options(*command, request.setup);
  add_gpu_option(*command, "--simulate", options->gpu);
  command->add_flag("--json", options->json, "As JSON");
  return {command, [options] { return replay_all(*options); }};
}

}  // namespace oclze::command
