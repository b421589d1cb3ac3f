#include <oclze/named_range.hpp>

#include "base/immortal.hpp"
#include "base/settings.hpp"
#include "base/shared_library.hpp"

namespace oclze {
namespace {

/// The layer's two functions, which are null outside a recording.
struct RangeCollector {
  RangeCollector() {
    const auto path = read_environment(setting::record_layer.name);
    if (!path) return;
    if (const auto layer = SharedLibrary::open(*path)) {
      begin = layer->find<decltype(begin)>("oclzeBeginRange");
      end = layer->find<decltype(end)>("oclzeEndRange");
    }
  }

  void (*begin)(const char* name, std::size_t size) = nullptr;
  void (*end)() = nullptr;
};

}  // namespace

bool ranges_enabled() noexcept try {
  return immortal<RangeCollector>().begin != nullptr;
} catch (const std::bad_alloc&) {
  return false;
}

void begin_range(std::string_view name) noexcept try {
  if (const auto begin = immortal<RangeCollector>().begin) begin(name.data(), name.size());
} catch (const std::bad_alloc&) {
  // A range is not worth ending the program for.
}

void end_range() noexcept try {
  if (const auto end = immortal<RangeCollector>().end) end();
} catch (const std::bad_alloc&) {
  // A range is not worth ending the program for.
}

}  // namespace oclze
