#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include <oclze/export.hpp>
#include <oclze/result.hpp>

namespace oclze {

// NOLINTBEGIN(readability-redundant-member-init): {} lets callers omit a member without a warning.
/// Choices for the program cache. Each one that is set beats its environment variable.
struct CacheSettings {
  /// Keep what builds from source and SPIR-V give, and reuse it. Otherwise: `OCLZE_CACHE`.
  std::optional<bool> enabled{};
  /// Otherwise: `OCLZE_CACHE_DIR`, or `oclze` in `XDG_CACHE_HOME` or `~/.cache`.
  std::optional<std::string> directory{};
  /// Otherwise: `OCLZE_CACHE_MAX_SIZE`, or 1 GiB.
  std::optional<std::uint64_t> max_bytes{};
  /// Store programs even where asking for the binary takes longer than the build, as on PoCL.
  /// Otherwise: `OCLZE_CACHE_SLOW_FILL`.
  std::optional<bool> slow_fill{};
};
// NOLINTEND(readability-redundant-member-init)

/// Replaces the process's cache settings, and reads the environment again for those left empty.
/// Thread-safe, as is everything here.
OCLZE_API Result<void> configure_cache(const CacheSettings& settings);

OCLZE_API bool cache_enabled() noexcept;

/// What this process's builds from source and SPIR-V have met while the cache was on.
struct CacheCounters {
  /// Loaded from the cache.
  std::uint64_t hits = 0;
  /// Looked for, and then compiled.
  std::uint64_t misses = 0;
  /// The misses whose program was then stored.
  std::uint64_t stored = 0;
  /// Not looked for: the source's includes cannot be accounted for, or the folder was refused.
  std::uint64_t bypassed = 0;
};

OCLZE_API CacheCounters cache_counters() noexcept;

struct CacheUsage {
  std::string directory;
  std::uint64_t entries = 0;
  /// With what unfinished writers have left.
  std::uint64_t bytes = 0;
  std::uint64_t max_bytes = 0;
};

/// What the folder holds, whether or not the cache is on. One that does not exist is empty.
OCLZE_API Result<CacheUsage> cache_usage();

/// Removes the cache's own files and no others, and gives what they were. Builds may be under way.
OCLZE_API Result<CacheUsage> clear_cache();

}  // namespace oclze
