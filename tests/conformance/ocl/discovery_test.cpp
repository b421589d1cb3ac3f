#include "conformance/ocl/fixture.hpp"

namespace oclze::test {
namespace {

TEST_F(Ocl, TheIntelFilterKeepsTheDeviceOrSaysWhyNot) {
  const auto found = must(ocl::find_devices(driver().type));
  EXPECT_EQ(found.devices.empty(), !driver().intel);
  EXPECT_EQ(ocl::check_device(device, context, driver().type).ok(), driver().intel);
  EXPECT_TRUE(ocl::check_device(device, context, driver().type, VendorFilter::any));
  if (!driver().intel) {
    EXPECT_THAT(found.notes, Contains(HasSubstr(must(ocl::device_info(device)).name)));
  }
}

TEST_F(Ocl, NoDeviceOfATypeIsAnEmptyListWithANote) {
  const auto found = must(ocl::find_devices(DeviceType::other, VendorFilter::any));
  EXPECT_THAT(found.devices, IsEmpty());
  EXPECT_THAT(found.notes, Contains(HasSubstr("no device is of type other")));
}

TEST_F(Ocl, FactsAgreeWithTheDriver) {
  cl_uint compute_units = 0;
  cl_platform_id platform = nullptr;
  clGetDeviceInfo(device, CL_DEVICE_MAX_COMPUTE_UNITS, sizeof(cl_uint), &compute_units, nullptr);
  clGetDeviceInfo(device, CL_DEVICE_PLATFORM, sizeof(void*), &platform, nullptr);
  EXPECT_EQ(must(ocl::platform_of(device)), platform);

  const DeviceInfo info = must(ocl::device_info(device));
  EXPECT_EQ(info.intel, driver().intel);
  EXPECT_EQ(info.simulated, !driver().executes);
  EXPECT_EQ(info.eu_count->reported, compute_units);
  EXPECT_EQ(info.eu_count->topology.has_value(), driver().intel_gpu());
  EXPECT_EQ(info.architecture.has_value(), driver().intel_gpu());
  EXPECT_EQ(info.spirv_version.has_value(), driver().takes_spirv);
  EXPECT_TRUE(info.driver_version && info.api_version && info.global_memory_bytes);
  EXPECT_TRUE(info.has_extension("cl_khr_byte_addressable_store"));
  EXPECT_FALSE(info.has_extension("cl_khr_byte"));
}

TEST_F(Ocl, OnOtherDevice_TheEuCountIsLabelledComputeUnits) {
  const EuCount eus = must(ocl::eu_count(device));
  EXPECT_EQ(eus.source, EuCountSource::compute_units);
  EXPECT_EQ(eus.count, eus.reported);
}

TEST_F(Ocl, OnSimulatedGpu_TheTopologyIsTheProducts) {
  const DeviceInfo info = must(ocl::device_info(device));
  EXPECT_EQ(info.eu_count->count, driver().eus);
  EXPECT_EQ(info.eu_count->source, EuCountSource::topology);
  EXPECT_EQ(info.architecture, driver().architecture);
  EXPECT_THAT(info.threads_per_eu, testing::Optional(testing::AnyOf(7, 8, 10)));
  EXPECT_THAT(info.sub_group_sizes, Contains(16));
}

TEST_F(Ocl, SubDevicesHaveTheirRootsIndex) {
  const auto devices = all_devices();
  EXPECT_EQ(devices.size(), driver().roots.value_or(devices.size()));
  for (std::size_t i = 0; i < devices.size(); ++i) {
    EXPECT_EQ(must(ocl::device_index(devices[i], VendorFilter::any)), i);
    const auto tiles = must(ocl::sub_devices(devices[i]));
    EXPECT_EQ(tiles.size(), driver().tiles.value_or(tiles.size()));
    for (const auto& tile : tiles) {
      EXPECT_EQ(must(ocl::device_index(tile, VendorFilter::any)), i);
      EXPECT_EQ(must(ocl::eu_count(tile)).count * tiles.size(),
                must(ocl::eu_count(devices[i])).count);
    }
  }
}

TEST_F(Ocl, OnCpu_APartThatTheCallerCutWorksLikeItsRoot) {
  const cl_device_partition_property one_core[] = {CL_DEVICE_PARTITION_BY_COUNTS, 1, 0, 0};
  ocl::SubDevice part;
  ASSERT_EQ(clCreateSubDevices(device, one_core, 1, part.out(), nullptr), CL_SUCCESS);
  EXPECT_EQ(must(ocl::root_device(part)), device);
  EXPECT_EQ(must(ocl::device_index(part, VendorFilter::any)), 0U);
  EXPECT_EQ(must(ocl::eu_count(part)).count, 1U);

  const auto own_context = must(ocl::create_context(part));
  must(ocl::check_device(part, own_context, DeviceType::cpu, VendorFilter::any));
  const auto program = must(ocl::build_from_source(own_context, part, ocl_source));
  EXPECT_THAT(must(ocl::program_binary(program, part)), Not(IsEmpty()));
}

TEST_F(Ocl, NullHandlesAreErrors) {
  EXPECT_EQ(must_fail(ocl::device_info(nullptr)).native_name, "CL_INVALID_DEVICE");
  EXPECT_EQ(must_fail(ocl::check_device(device, nullptr)).native_name, "CL_INVALID_CONTEXT");
  EXPECT_EQ(must_fail(ocl::program_binary(nullptr, device)).native_name, "CL_INVALID_PROGRAM");
  EXPECT_EQ(must_fail(ocl::clone_kernel(nullptr)).native_name, "CL_INVALID_KERNEL");
}

}  // namespace
}  // namespace oclze::test
