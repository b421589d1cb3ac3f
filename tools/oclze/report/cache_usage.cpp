#include "report/cache_usage.hpp"

#include <fmt/core.h>

#include "base/table.hpp"
#include "base/units.hpp"
#include "report/json.hpp"

namespace oclze::report {

std::string cache_usage_text(const CacheUsage& usage, bool enabled) {
  Table table({{}, {}});
  table.add_row({"Cache", enabled ? "on" : "off; OCLZE_CACHE=1 turns it on"});
  table.add_row({"Folder", usage.directory});
  table.add_row({"Programs", std::to_string(usage.entries)});
  table.add_row(
      {"Size", fmt::format("{} of {}", format_bytes(usage.bytes), format_bytes(usage.max_bytes))});
  return table.render();
}

std::string cache_usage_json(const CacheUsage& usage, bool enabled) {
  return to_text({{"version", 1},
                  {"enabled", enabled},
                  {"directory", usage.directory},
                  {"entries", usage.entries},
                  {"bytes", usage.bytes},
                  {"max_bytes", usage.max_bytes}});
}

}  // namespace oclze::report
