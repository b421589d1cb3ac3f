#pragma once

// The tests here are written once, and run on both APIs. They name no namespace, so each call is
// resolved by its handles.

#include "conformance/ocl/fixture.hpp"

namespace oclze::test {

struct OnOcl {
  using Store = ocl::ProgramStore;
  static constexpr const char* name = "Ocl";
  static auto devices() {
    return must(ocl::find_devices(driver().type, VendorFilter::any)).devices;
  }
};

struct OnZe {
  using Store = ze::ProgramStore;
  static constexpr const char* name = "Ze";
  static auto devices() { return must(ze::find_devices()).devices; }
};

struct ApiName {
  template <class On>
  // NOLINTNEXTLINE(readability-identifier-naming): GoogleTest calls it by this name.
  static std::string GetName(int /*index*/) {
    return On::name;
  }
};

using BothApis = testing::Types<OnOcl, OnZe>;

using ocl::create_context, ze::create_context;
using ocl::create_kernel, ze::create_kernel;
using ocl::device_info, ze::device_info;
using ocl::fill, ze::fill;
using ocl::kernel_names, ze::kernel_names;

template <class On>
class Twins : public testing::Test {
 protected:
  static constexpr std::size_t items = 64;
  static constexpr std::size_t bytes = items * sizeof(int);
  static constexpr bool is_ze = std::is_same_v<On, OnZe>;

  Twins() { must(configure_dump({})); }

  /// Gives a unit with the kernels "scale" and "reverse" that the driver takes.
  static BuildUnit kernels(std::string_view options = {}) {
    return is_ze ? from_spirv(spirv_kernels(), options) : from_source(ocl_source, options);
  }

  /// Gives `factor * i` for each item i.
  static std::vector<int> multiples(int factor) {
    std::vector<int> values(items);
    for (std::size_t i = 0; i < items; ++i) values[i] = factor * static_cast<int>(i);
    return values;
  }

  template <class Memory>
  void count_in(const Memory& memory) {
    must(write(stream, memory, multiples(1).data(), bytes));
  }

  /// Reads the memory. Only on a real device does that give what the commands should have left.
  template <class Memory>
  void expect_in(const Memory& memory, const std::vector<int>& expected) {
    std::vector<int> actual(expected.size(), -1);
    must(read(stream, actual.data(), memory, actual.size() * sizeof(int)));
    if (driver().executes) {
      EXPECT_EQ(actual, expected);
    }
  }

  Sandbox sandbox;
  typename decltype(On::devices())::value_type device = On::devices().at(0);
  DeviceInfo info = must(device_info(device));
  decltype(must(create_context(device))) context = must(create_context(device));
  decltype(must(create_stream(context, device))) stream = must(create_stream(context, device));
};

}  // namespace oclze::test
