#pragma once

#include <oclze/cache.hpp>

#include "cache/compiler.hpp"
#include "cache/entry.hpp"
#include "support/results.hpp"
#include "support/sandbox.hpp"

namespace oclze::test {

inline cache::Entry sample_entry() { return {{1, 2, 3, 0, 4}, "a warning", "int n"}; }

inline cache::Compiler sample_compiler() {
  return {{.type = DeviceType::gpu, .name = "GPU", .intel = true, .driver_version = "1.0"}};
}

/// A key of one repeated digit.
inline std::string sample_key(char digit) { return std::string(32, digit); }  // NOLINT(*-init-list)

/// Turns the cache on in the folder "c", and counts from there.
class CacheInUse {
 public:
  CacheInUse() { must(configure_cache({.enabled = true, .directory = "c", .slow_fill = true})); }
  ~CacheInUse() { EXPECT_TRUE(configure_cache({.enabled = false})); }

  std::uint64_t hits() const { return cache_counters().hits - start_.hits; }
  std::uint64_t misses() const { return cache_counters().misses - start_.misses; }
  std::uint64_t stored() const { return cache_counters().stored - start_.stored; }
  std::uint64_t bypassed() const { return cache_counters().bypassed - start_.bypassed; }

  /// Makes the only entry a sound one whose binary no driver takes.
  static void plant_foreign_binary() {
    const fs::path file = only_entry("c");
    write(file, cache::encode(file.stem().native(), {Bytes(256, 'x')}));
  }

 private:
  CacheCounters start_ = cache_counters();
};

}  // namespace oclze::test
