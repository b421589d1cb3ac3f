#include "dump/dump.hpp"

#include "base/configured.hpp"
#include "base/immortal.hpp"
#include "base/settings.hpp"
#include "dump/folder.hpp"
#include "dump/onednn_files.hpp"

namespace oclze {
namespace {

/// A variable that `add_dump_variable` was given is on.
constinit std::atomic<bool> is_on_by_own_variable{false};

struct Targets {
  std::optional<fs::path> folder;
  bool onednn_files = false;
  /// What the caller last chose.
  DumpSettings settings;

  bool any() const { return folder || onednn_files; }
};

/// Reads a variable only if nothing before it has decided, so an overridden one cannot warn.
Targets resolve(const DumpSettings& settings) {
  auto enabled = settings.enabled;
  if (!enabled && is_on_by_own_variable) enabled = true;
  if (!enabled) enabled = read_switch(setting::jit_dump);
  auto onednn_files = settings.onednn_files;
  if (!onednn_files) onednn_files = read_switch(setting::onednn_jit_dump);
  if (!onednn_files) onednn_files = read_switch(setting::dnnl_jit_dump);

  Targets targets{.onednn_files = onednn_files.value_or(false), .settings = settings};
  if (enabled.value_or(false)) {
    targets.folder = settings.directory.value_or(read_path(setting::dump_dir));
  }
  return targets;
}

struct CurrentTargets : Configured<Targets> {
  CurrentTargets() : Configured([](const Targets& now) { dump::possibly_wanted = now.any(); }) {}
};

Targets current_targets() {
  return immortal<CurrentTargets>().get([] { return resolve({}); });
}

}  // namespace

constinit std::atomic<bool> dump::possibly_wanted{true};

Result<void> configure_dump(const DumpSettings& settings) {
  return guarded([&]() -> Result<void> {
    if (settings.directory && settings.directory->empty()) {
      return make_error(ErrorKind::invalid_argument, "the dump directory is an empty string");
    }
    immortal<CurrentTargets>().set(resolve(settings));
    return {};
  });
}

Result<void> add_dump_variable(std::string_view name) {
  return guarded([&]() -> Result<void> {
    if (!OCLZE_TRY(read_own_switch(name)) || is_on_by_own_variable.exchange(true)) return {};
    return configure_dump(current_targets().settings);
  });
}

bool dump_enabled() noexcept {
  return dump::possibly_wanted &&
         guarded([]() -> Result<bool> { return current_targets().any(); }).value_or(false);
}

Result<dump::Attempt> dump::write_attempt(Build build) {
  const Targets targets = current_targets();
  build.finished = build.succeeded;
  return targets.folder ? store_attempt(*targets.folder, build) : Attempt();
}

Result<std::uint64_t> dump::write(const Build& build) {
  const Targets targets = current_targets();
  // One form failing is no reason to go without the other.
  auto stored = targets.folder ? store_build(*targets.folder, build) : Result<std::uint64_t>(0U);
  const auto written = targets.onednn_files ? write_onednn_files(build) : Result<void>();
  return stored && !written ? written.error() : stored;
}

}  // namespace oclze
