#include <oclze/named_range.hpp>

#include "c/call.hpp"
#include "c/inputs.hpp"

using oclze::Result;

static_assert(OCLZE_SAMPLE_AUTO == oclze::sample_auto);

int oclze_ranges_enabled() { return oclze::ranges_enabled() ? 1 : 0; }

oclze_status oclze_begin_range(const char* name) {
  return OCLZE_NEEDS(name).run([&] {
    oclze::begin_range(name);
    return Result<void>();
  });
}

void oclze_end_range() { oclze::end_range(); }

oclze_status oclze_profiler_create(uint32_t sample, oclze_profiler** profiler) {
  const auto create = [&]() -> Result<oclze_profiler*> {
    if (sample == 0)
      return oclze::make_error(oclze::ErrorKind::invalid_argument, "'sample' is 0, not 1 or more");
    return new oclze_profiler({.sample = sample});
  };
  return OCLZE_NEEDS(profiler).give(create, profiler);
}

void oclze_profiler_destroy(oclze_profiler* profiler) { delete profiler; }

oclze_status oclze_profiler_set_enabled(oclze_profiler* profiler, int enabled) {
  return OCLZE_NEEDS(profiler).run([&] {
    profiler->set_enabled(enabled != 0);
    return Result<void>();
  });
}

oclze_status oclze_profiler_insert(oclze_profiler* profiler, const char* name,
                                   uint64_t duration_ns) {
  return OCLZE_NEEDS(profiler, name).run([&] {
    profiler->insert(name, duration_ns);
    return Result<void>();
  });
}

oclze_status oclze_profiler_sync(oclze_profiler* profiler, uint32_t timeout_ms) {
  return OCLZE_NEEDS(profiler).run(
      [&] { return profiler->sync(std::chrono::milliseconds(timeout_ms)); });
}

oclze_status oclze_profiler_clear(oclze_profiler* profiler) {
  return OCLZE_NEEDS(profiler).run([&] {
    profiler->clear();
    return Result<void>();
  });
}

oclze_status oclze_profiler_query(const oclze_profiler* profiler, const char* name,
                                  oclze_kernel_stats* stats) {
  const auto query = [&]() -> Result<oclze_kernel_stats> {
    return oclze::c::stats_named(name, profiler->query(name).value_or(oclze::KernelStats()));
  };
  return OCLZE_NEEDS(profiler, name, stats).give(query, stats);
}

oclze_status oclze_profiler_statistics(const oclze_profiler* profiler, oclze_kernel_stats** stats,
                                       size_t* count) {
  const auto list = [&] { return Result<std::vector<oclze::KernelStats>>(profiler->statistics()); };
  return OCLZE_NEEDS(profiler, stats, count).give(list, stats, count);
}

oclze_status oclze_profiler_count_table(const oclze_profiler* profiler, char** table) {
  const auto render = [&] { return Result<std::string>(profiler->count_table()); };
  return OCLZE_NEEDS(profiler, table).give(render, table);
}
