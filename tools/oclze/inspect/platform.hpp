#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include <oclze/architecture.hpp>

#include "isa/iga.hpp"

namespace oclze::inspect {

/// A generation of Intel's GPUs.
struct Platform {
  /// ocloc's name for the GPU that stands for this generation.
  std::string_view name;
  Architecture architecture;
  /// iga64's name for this generation.
  std::string_view iga;
  /// The most work-items in a group, or 0 if that is not known.
  std::uint32_t largest_group = 0;
  std::uint32_t register_bytes = 32;

  isa::Generation generation() const { return {iga, to_string(architecture)}; }
};

/// Lists the known platforms, the most common first.
std::span<const Platform> platforms();

// Each of these lookups gives null for a platform that is not known.
const Platform* platform_of(std::optional<Architecture> architecture);
/// Finds a platform by its own name or its architecture's, in upper or lower case.
const Platform* platform_named(std::string_view name);
/// These find a platform by the numbers that binaries carry.
const Platform* platform_of_product(std::uint32_t product_family);
const Platform* platform_of_core(std::uint32_t core_family);

}  // namespace oclze::inspect
