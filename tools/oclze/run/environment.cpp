#include "run/environment.hpp"

#include <cstdlib>

#include "base/error.hpp"
#include "base/settings.hpp"
#include "base/text.hpp"
#include "run/opencl_loader.hpp"
#include "system/layer_path.hpp"

namespace oclze::run {

void prepend(const char* variable, const std::string& value) {
  const auto others = read_environment(variable);
  setenv(variable, (others ? fmt::format("{}:{}", value, *others) : value).c_str(), 1);
}

void keep_sources_in_sight() {
  setenv("OPENCV_OPENCL_CACHE_ENABLE", "0", 0);
  setenv("PYOPENCL_NO_CACHE", "1", 0);
}

Result<std::vector<std::string>> prepare_environment(const Session& session,
                                                     const Choices& choices) {
  const fs::path layer = OCLZE_TRY(system::layer_path("liboclze_layer.so"));
  const fs::path preload = OCLZE_TRY(system::layer_path("liboclze_preload.so"));
  std::vector<std::string> notes;
  if (auto note = ensure_layers_are_honoured(session)) notes.push_back(*std::move(note));

  setenv(setting::record_dir.name, session.folder.c_str(), 1);
  setenv(setting::record_link, proc_link_of(session.open_folder).c_str(), 1);
  setenv(setting::record_session, session.name.c_str(), 1);
  if (choices.dump) setenv(setting::record_dump.name, "1", 1);
  if (choices.host_calls) setenv(setting::record_calls.name, "1", 1);
  if (choices.log_calls) setenv(setting::record_log.name, "1", 1);
  if (choices.callers) setenv(setting::record_callers.name, "1", 1);
  if (choices.metrics) {
    setenv(setting::record_metrics.name, choices.metrics->c_str(), 1);
    setenv("ZET_ENABLE_METRICS", "1", 1);
  }
  if (choices.sample) setenv(setting::record_sample.name, sample_text(*choices.sample).c_str(), 1);
  if (!choices.include.empty())
    setenv(setting::record_include.name, join(choices.include, ";").c_str(), 1);
  if (!choices.exclude.empty())
    setenv(setting::record_exclude.name, join(choices.exclude, ";").c_str(), 1);
  if (!choices.captures.empty())
    setenv(setting::record_capture.name, join(choices.captures, ";").c_str(), 1);
  if (choices.tuning_file) setenv(setting::record_apply.name, choices.tuning_file->c_str(), 1);
  if (!choices.replacements.empty())
    setenv(setting::record_replace.name, join(choices.replacements, ";").c_str(), 1);
  if (!choices.added_options.empty())
    setenv(setting::record_add_options.name, join(choices.added_options, " ").c_str(), 1);
  if (choices.cache) setenv(setting::record_cache.name, "1", 1);
  if (choices.changes_kernels() || !choices.captures.empty()) keep_sources_in_sight();

  // Our layer goes first, since ocl-icd cuts this variable in place and a child sees only its first
  // entry.
  prepend("OPENCL_LAYERS", layer);
  setenv(setting::record_layer.name, layer.c_str(), 1);
  const auto collector = read_environment("INTEL_LIBITTNOTIFY64");
  if (!collector) setenv("INTEL_LIBITTNOTIFY64", layer.c_str(), 1);
  if (collector && collector != layer)
    notes.emplace_back("INTEL_LIBITTNOTIFY64 names another collector, which gets the ITT ranges");
  setenv("ZE_ENABLE_TRACING_LAYER", "1", 1);
  const bool has_space = contains(preload.native(), " ");  // LD_PRELOAD would split it there.
  if (has_space) prepend("LD_LIBRARY_PATH", preload.parent_path());
  prepend("LD_PRELOAD", has_space ? preload.filename() : preload);
  // A program built with AddressSanitizer would refuse to start behind a preloaded library.
  prepend("ASAN_OPTIONS", "verify_asan_link_order=0");
  return notes;
}

}  // namespace oclze::run
