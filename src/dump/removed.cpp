// Takes the place of the rest of this folder when OCLZE_ENABLE_DUMP is off.

#include "base/settings.hpp"
#include "dump/dump.hpp"

namespace oclze {
namespace {

Result<void> removed() {
  return guarded([]() -> Result<void> {
    return make_error(ErrorKind::unsupported, "oclze was built with OCLZE_ENABLE_DUMP=OFF");
  });
}

}  // namespace

constinit std::atomic<bool> dump::possibly_wanted{false};

Result<void> configure_dump(const DumpSettings& settings) {
  const bool turns_on = settings.enabled.value_or(false) || settings.onednn_files.value_or(false);
  return turns_on ? removed() : Result<void>();
}

Result<void> add_dump_variable(std::string_view name) {
  return guarded([&]() -> Result<void> {
    return OCLZE_TRY(read_own_switch(name)) ? removed() : Result<void>();
  });
}

bool dump_enabled() noexcept { return false; }

// NOLINTNEXTLINE(performance-unnecessary-value-param)
Result<dump::Attempt> dump::write_attempt(Build /*build*/) { return removed().error(); }

Result<std::uint64_t> dump::write(const Build& /*build*/) { return removed().error(); }

}  // namespace oclze
