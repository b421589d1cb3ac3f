#pragma once

#include <string_view>

#include <oclze/export.hpp>

namespace oclze {

// Under `oclze run`, a range groups what its thread launches between its start and its end. Ranges
// nest, and end on the thread that began them. Outside a recording both calls do nothing.

/// Says whether ranges are recorded, so that a name that costs time to make can be left out.
OCLZE_API bool ranges_enabled() noexcept;

OCLZE_API void begin_range(std::string_view name) noexcept;
OCLZE_API void end_range() noexcept;

/// A range that lasts as long as this object.
class NamedRange {
 public:
  explicit NamedRange(std::string_view name) noexcept { begin_range(name); }
  NamedRange(const NamedRange&) = delete;
  NamedRange& operator=(const NamedRange&) = delete;
  ~NamedRange() { end_range(); }
};

}  // namespace oclze
