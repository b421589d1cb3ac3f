#include <memory>

#include <oclze/cache.hpp>

#include "base/error.hpp"
#include "base/units.hpp"
#include "commands/command.hpp"
#include "report/cache_usage.hpp"

namespace oclze::command {
namespace {

Result<int> show(bool json) {
  const auto usage = OCLZE_TRY(cache_usage());
  print(json ? report::cache_usage_json(usage, cache_enabled())
             : report::cache_usage_text(usage, cache_enabled()));
  return done;
}

Result<int> clear() {
  const auto removed = OCLZE_TRY(clear_cache());
  tell(fmt::format("removed {} program{} ({}) from {}", removed.entries,
                   removed.entries == 1 ? "" : "s", format_bytes(removed.bytes),
                   removed.directory));
  return done;
}

}  // namespace

Command add_cache(CLI::App& app) {
  auto json = std::make_shared<bool>(false);
  CLI::App* command = app.add_subcommand("cache", "Look after the program cache");
  command->require_subcommand(1);
  CLI::App* stats = command->add_subcommand("stats", "Show where it is and what it holds");
  stats->add_flag("--json", *json, "As JSON");
  command->add_subcommand("clear", "Remove its programs, and no other files");
  return {command, [stats, json] { return stats->parsed() ? show(*json) : clear(); }};
}

}  // namespace oclze::command
