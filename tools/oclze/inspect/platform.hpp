#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include <oclze/architecture.hpp>

namespace oclze::inspect {

/// A generation of Intel's GPUs.
struct Platform {
  /// The GPU that stands for it, as ocloc calls that.
  std::string_view name;
  Architecture architecture;
  /// What iga64 calls it.
  std::string_view iga;
  /// Of a subslice, or Xe-core. Zeros where they are not known.
  std::uint32_t eus = 0;
  std::uint32_t threads_per_eu = 0;
  std::uint32_t local_kib = 0;
  std::uint32_t largest_group = 0;
};

/// Those that people are likeliest to have come first.
std::span<const Platform> platforms();

// Each gives null for one that is not known.
const Platform* platform_of(std::optional<Architecture> architecture);
/// By its own name or its architecture's, in any case.
const Platform* platform_named(std::string_view name);
/// By the numbers that binaries carry.
const Platform* platform_of_product(std::uint32_t product_family);
const Platform* platform_of_core(std::uint32_t core_family);

}  // namespace oclze::inspect
