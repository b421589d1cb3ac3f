#pragma once

#include <string>

#include <oclze/cache.hpp>

namespace oclze::report {

/// `enabled` is whether programs that start in this environment use the cache.
std::string cache_usage_text(const CacheUsage& usage, bool enabled);
std::string cache_usage_json(const CacheUsage& usage, bool enabled);

}  // namespace oclze::report
