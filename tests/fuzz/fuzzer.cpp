// libFuzzer's entry point for each of the project's own parsers. OCLZE_FUZZ chooses one.

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <map>

#include "base/settings.hpp"
#include "base/text.hpp"
#include "binary/intel.hpp"
#include "binary/nvidia.hpp"
#include "binary/spirv_reach.hpp"
#include "binary/spirv_signature.hpp"
#include "cache/entry.hpp"
#include "capture/folder.hpp"
#include "capture/manifest.hpp"
#include "code_fuzzers.hpp"
#include "dump/layout.hpp"
#include "exports/export.hpp"
#include "inspect/formats.hpp"
#include "inspect/inspect.hpp"
#include "recording/model.hpp"
#include "replay/emit.hpp"
#include "replay/replay.hpp"
#include "report/summary.hpp"
#include "system/tool.hpp"
#include "trace/format.hpp"
#include "tune/group_dependence.hpp"
#include "tuning/file.hpp"

namespace oclze {
namespace {

/// A copy of the sample recording, for an input to take the place of one of its files.
const fs::path& recording_folder() {
  static const auto scratch = [] {
    auto folder = *system::make_scratch_folder();
    fs::copy(SAMPLES "/recording", folder->path(),
             fs::copy_options::recursive | fs::copy_options::copy_symlinks);
    return folder;
  }();
  return scratch->path();
}

fs::path first_with(const fs::path& folder, const char* extension) {
  const auto entries = list_folder(folder);
  return *std::ranges::find(entries, fs::path(extension), &fs::path::extension);
}

void show(const inspect::Inspection& inspection) {
  inspect::inspection_text(inspection, {true, true, true});
  inspect::inspection_json(inspection, {true, true, true});
}

/// Leaves only one process's file and one file of samples, since the others would slow each run.
std::pair<fs::path, fs::path> thin_recording() {
  const fs::path process = first_with(recording_folder(), trace::file_extension);
  const fs::path samples = first_with(recording_folder() / "monitor", ".tsv");
  for (const fs::path& folder : {recording_folder(), recording_folder() / "monitor"}) {
    for (const fs::path& other : list_folder(folder)) {
      if (other.has_extension() && other != process && other != samples) fs::remove(other);
    }
  }
  return {process, samples};
}

/// The input is a process's file, a ledger and a file of samples, all at once. In a process's file,
/// the gap after the first 512 bytes is left out. A seal of 0 gets an input past the checksums.
void fuzz_recording(std::string_view input) {
  static const auto [process, samples] = thin_recording();
  constexpr std::size_t header_size = 512;
  const bool is_version_1 = input.starts_with(std::string_view("oclzerec\1", 9));
  std::ofstream file(process);
  file << input.substr(0, header_size);
  file.seekp(is_version_1 ? 64 << 10 : trace::block_size)
      << input.substr(std::min(input.size(), header_size)) << std::flush;
  std::ofstream(samples) << input;
  std::ofstream(recording_folder() / "host.ledger") << input;

  if (const auto summary =
          recording::explain(recording_folder(), {.by_shape = true, .by_tile = true})) {
    report::summary_text(*summary, true);
    report::summary_json(*summary);
    report::summary_csv(*summary);
    report::summary_pti(*summary);
  }
  static_cast<void>(exports::export_recording(recording_folder(), "/dev/null"));
}

void fuzz_manifest(std::string_view input) {
  static const fs::path build =
      list_folder(recording_folder() / "dump" / dump::layout::builds).front();
  std::ofstream(build / dump::layout::manifest) << input;
  inspect::Inspection inspection;
  if (inspect::read_build(build, inspection)) show(inspection);
}

void fuzz_cache(std::string_view input) {
  static const std::string key = first_with(SAMPLES "/cache", ".program").stem();
  if (const auto entry = cache::decode(key, input); entry && cache::encode(key, *entry) != input)
    std::abort();
  // The checksum stops almost every input above, so this one is made to pass it.
  const std::size_t third = input.size() / 3;
  const cache::Entry entry{{input.begin() + 2 * third, input.end()},
                           std::string(input.substr(0, third)),
                           std::string(input.substr(third, third))};
  if (!input.empty() && cache::decode(key, cache::encode(key, entry)) != entry) std::abort();
}

void fuzz_binary(std::string_view input) {
  if (auto kernels = inspect::read_binary(input)) show({*std::move(kernels)});
  static_cast<void>(binary::find_isa(input));
  static_cast<void>(inspect::read_bare_isa("kernel.isa", input));
  binary::read_nvidia_log(input);
}

/// The input is a capture's manifest, and also what a replay reads besides: SPIR-V, and Oclgrind's
/// output.
void fuzz_capture(std::string_view input) {
  static const auto scratch = [] {
    auto folder = *system::make_scratch_folder();
    fs::copy(SAMPLES "/capture", folder->path(), fs::copy_options::recursive);
    return folder;
  }();
  binary::spirv_signature(input, "scale");
  binary::spirv_reach(input, "scale");
  replay::read_faults(input);
  replay::count_operations(input, input, "k", 1);
  std::ofstream(scratch->path() / capture::layout::manifest) << input;
  const auto described = capture::read_launch(scratch->path());
  if (!described) return;
  const std::string written = capture::write_manifest(*described);
  if (capture::write_manifest(*capture::read_manifest(written)) != written) std::abort();
  replay::replay_text({scratch->path(), *described});
  replay::replay_json({{scratch->path(), *described}});
  const auto opened = replay::open_capture(scratch->path());
  if (!opened || !opened->launch.has_inputs()) return;
  const auto emitted = *system::make_scratch_folder();
  static_cast<void>(replay::emit(opened->launch, {}, {}, emitted->path()));
}

/// The input is a tuning file, and also the source of a kernel that is to be tuned.
void fuzz_tuning(std::string_view input) {
  if (const auto entries = tuning::parse_entries(input)) {
    if (!tuning::parse_entries(tuning::write_entries(*entries))) std::abort();
  }
  capture::Launch launch{.kernel = "saxpy"};
  launch.program.units.push_back({InputKind::source, {std::string(input)}});
  tune::group_dependence(launch, input.substr(0, input.find('\n')));
}

}  // namespace
}  // namespace oclze

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace oclze;
  static const auto fuzz =
      std::map<std::string, void (*)(std::string_view)>{
          {"recording", fuzz_recording}, {"manifest", fuzz_manifest}, {"cache", fuzz_cache},
          {"capture", fuzz_capture},     {"tuning", fuzz_tuning},     {"binary", fuzz_binary},
          {"assembly", fuzz_assembly},   {"editing", fuzz_editing},   {"host", fuzz_host}}
          .at(read_environment("OCLZE_FUZZ").value_or(""));
  fuzz(as_text({data, size}));
  return 0;
}
