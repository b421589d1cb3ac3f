#pragma once

#include <numeric>

#include <oclze/oclze.hpp>

#include "conformance/driver.hpp"
#include "support/results.hpp"
#include "support/sandbox.hpp"
#include "support/spirv_kernels.hpp"

namespace oclze::test {

class Ze : public testing::Test {
 protected:
  static constexpr std::size_t items = 64;
  static constexpr std::size_t bytes = items * sizeof(int);

  Ze() {
    must(configure_dump({}));
    const ze_host_mem_alloc_desc_t description{ZE_STRUCTURE_TYPE_HOST_MEM_ALLOC_DESC};
    void* memory = nullptr;
    if (zeMemAllocHost(context, &description, 2 * bytes, 64, &memory) != ZE_RESULT_SUCCESS) {
      throw std::runtime_error("zeMemAllocHost failed");
    }
    values = static_cast<int*>(memory);
    std::iota(values, values + items, 0);
  }
  ~Ze() override { zeMemFree(context, values); }

  static std::vector<ze_device_handle_t> all_devices() {
    const auto found = must(ze::find_devices());
    if (!found.devices.empty()) return found.devices;
    throw std::runtime_error(driver().name + " is missing: " + testing::PrintToString(found.notes));
  }

  ze::Program build(std::string_view options = {}, const SpecializationConstants& constants = {}) {
    return must(ze::build_from_spirv(context, device, spirv_kernels(), options, constants));
  }

  /// On a real device, item i of `values` must be `factor * i`.
  void expect_values(int factor) const {
    for (std::size_t i = 0; driver().executes && i < items; ++i) {
      ASSERT_EQ(values[i], factor * static_cast<int>(i));
    }
  }

  Sandbox sandbox;
  ze_device_handle_t device = all_devices().front();
  ze::Context context = must(ze::create_context(device));
  /// 0, 1, 2 and so on, with as much room again after them.
  int* values = nullptr;
};

}  // namespace oclze::test
