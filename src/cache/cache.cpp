#include "cache/cache.hpp"

#include "base/configured.hpp"
#include "base/error.hpp"
#include "base/immortal.hpp"
#include "base/settings.hpp"

namespace oclze {
namespace {

fs::path directory_from_environment() {
  const auto chosen = read_environment(setting::cache_dir.name);
  // The XDG specification has a relative path ignored.
  const auto xdg = read_environment("XDG_CACHE_HOME");
  if (!chosen && xdg && xdg->starts_with('/')) return fs::path(*xdg) / "oclze";
  return expand_home(read_text(setting::cache_dir)).value_or("");
}

/// Reads a variable only if nothing before it has decided, so an overridden one cannot warn.
cache::Choices resolve(const CacheSettings& settings) {
  const auto is_on = [](std::optional<bool> chosen, const Setting& variable) {
    return chosen ? *chosen : read_switch(variable).value_or(false);
  };
  const fs::path directory =
      settings.directory ? fs::path(*settings.directory) : directory_from_environment();
  std::error_code ignored;
  return {
      .enabled = is_on(settings.enabled, setting::cache),
      .directory = fs::absolute(directory, ignored),
      .max_bytes = settings.max_bytes ? *settings.max_bytes : read_size(setting::cache_max_size),
      .slow_fill = is_on(settings.slow_fill, setting::cache_slow_fill)};
}

auto& cache_choices() { return immortal<Configured<cache::Choices>>(); }

}  // namespace

Result<cache::Folder> cache::Choices::folder() const {
  if (directory.empty()) {
    return make_error(ErrorKind::invalid_argument,
                      "there is no folder for the cache: set OCLZE_CACHE_DIR or HOME");
  }
  return Folder::at(directory, max_bytes);
}

cache::Choices cache::current_choices() {
  return cache_choices().get([] { return resolve({}); });
}

Result<void> configure_cache(const CacheSettings& settings) {
  return guarded([&]() -> Result<void> {
    if (settings.directory && settings.directory->empty()) {
      return make_error(ErrorKind::invalid_argument, "the cache directory is an empty string");
    }
    if (settings.max_bytes == 0U) {
      return make_error(ErrorKind::invalid_argument, "the cache's largest size is 0");
    }
    cache_choices().set(resolve(settings));
    return {};
  });
}

bool cache_enabled() noexcept {
  return guarded([]() -> Result<bool> { return cache::current_choices().enabled; }).value_or(false);
}

Result<CacheUsage> cache_usage() {
  return guarded(
      []() -> Result<CacheUsage> { return OCLZE_TRY(cache::current_choices().folder()).usage(); });
}

Result<CacheUsage> clear_cache() {
  return guarded(
      []() -> Result<CacheUsage> { return OCLZE_TRY(cache::current_choices().folder()).clear(); });
}

}  // namespace oclze
