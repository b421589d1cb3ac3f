#include <oclze/cache.hpp>
#include <oclze/dump.hpp>

#include "c/call.hpp"

namespace {

std::optional<bool> switch_of(int value) {
  return value == OCLZE_UNKNOWN ? std::nullopt : std::optional(value != 0);
}

std::optional<std::string> directory_of(const char* path) {
  return path != nullptr ? std::optional<std::string>(path) : std::nullopt;
}

}  // namespace

oclze_status oclze_configure_dump(int enabled, const char* directory, int onednn_files) {
  return oclze::c::Call(__func__).run([&] {
    return oclze::configure_dump(
        {switch_of(enabled), directory_of(directory), switch_of(onednn_files)});
  });
}

oclze_status oclze_add_dump_variable(const char* name) {
  return OCLZE_NEEDS(name).run([&] { return oclze::add_dump_variable(name); });
}

int oclze_dump_enabled() { return oclze::dump_enabled() ? 1 : 0; }

oclze_status oclze_configure_cache(int enabled, const char* directory) {
  return oclze::c::Call(__func__).run([&] {
    return oclze::configure_cache({switch_of(enabled), directory_of(directory)});
  });
}
