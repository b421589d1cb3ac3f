#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "capture/launch.hpp"

namespace oclze::replay {

/// The scalar type by which memory is compared.
struct ElementType {
  enum class Kind { signed_integer, unsigned_integer, floating };

  std::string_view name = "byte";
  Kind kind = Kind::unsigned_integer;
  std::size_t size = 1;
  /// The memory holds vectors of three, so every fourth element is padding.
  bool has_padding = false;

  long double value_at(const char* element) const;
};

/// Takes a built-in scalar or vector type, or a pointer to one: "float", "uchar4*".
std::optional<ElementType> element_type_named(std::string_view declared);

ElementType element_type_of(const capture::Image& image);

/// Lists the names that `element_type_named` takes as scalars.
std::string element_type_names();

inline constexpr const char* type_probe_name = "oclze_type_probe";

/// Gives a kernel to add to a source, which asks the compiler what a typedef stands for. The answer
/// is its required group size, which `probed_type` reads.
std::string type_probe(std::string_view declared);
std::optional<ElementType> probed_type(const Range& required_local);

}  // namespace oclze::replay
