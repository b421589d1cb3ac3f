#pragma once

#include <numeric>
#include <vector>

#include <oclze/oclze.hpp>

#include "conformance/driver.hpp"
#include "support/results.hpp"
#include "support/sandbox.hpp"
#include "support/spirv_kernels.hpp"

namespace oclze::test {

inline constexpr const char* ocl_source = R"(
kernel void scale(global int* values, int factor) { values[get_global_id(0)] *= factor; }

kernel void reverse(global int* values) {
  local int staged[64];
  staged[get_local_id(0)] = values[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  values[get_global_id(0)] = staged[get_local_size(0) - 1 - get_local_id(0)];
}
)";

class Ocl : public testing::Test {
 protected:
  static constexpr std::size_t items = 64;

  Ocl() { must(configure_dump({})); }

  static std::vector<cl_device_id> all_devices() {
    const auto found = must(ocl::find_devices(driver().type, VendorFilter::any));
    if (!found.devices.empty()) return found.devices;
    throw std::runtime_error(driver().name + " is missing: " + testing::PrintToString(found.notes));
  }

  ocl::Program build(std::string_view source = ocl_source, std::string_view options = {}) {
    return must(ocl::build_from_source(context, device, source, options));
  }

  ocl::Kernel kernel(std::string_view name) { return must(ocl::create_kernel(build(), name)); }

  /// A buffer that holds 0, 1, 2 and so on.
  ocl::Memory counting_buffer() {
    std::vector<cl_int> values(items);
    std::iota(values.begin(), values.end(), 0);
    return ocl::Memory(clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, items * sizeof(cl_int),
                                      values.data(), nullptr));
  }

  /// Waits for the queue. On a real device, item i must then be `factor * i + offset`.
  void expect_values(cl_mem buffer, int factor, int offset = 0) {
    std::vector<cl_int> actual(items);
    ASSERT_EQ(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, items * sizeof(cl_int), actual.data(),
                                  0, nullptr, nullptr),
              CL_SUCCESS);
    if (!driver().executes) return;
    std::vector<cl_int> expected(items);
    for (std::size_t i = 0; i < items; ++i) expected[i] = factor * static_cast<int>(i) + offset;
    EXPECT_EQ(actual, expected);
  }

  Sandbox sandbox;
  cl_device_id device = all_devices().front();
  ocl::Context context = must(ocl::create_context(device));
  ocl::Queue queue = must(ocl::create_queue(context, device));
};

}  // namespace oclze::test
