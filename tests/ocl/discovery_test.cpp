#include "ocl/fixture.hpp"

namespace oclze::test {
namespace {

using testing::UnorderedElementsAre;

std::vector<std::string> names(DeviceType type, VendorFilter vendor) {
  std::vector<std::string> found;
  for (cl_device_id device : must(ocl::find_devices(type, vendor)).devices) {
    found.push_back(must(ocl::device_info(device)).name);
  }
  return found;
}

TEST_F(OclStandin, IntelMeansBothThePlatformAndTheVendorId) {
  EXPECT_THAT(names(DeviceType::gpu, VendorFilter::intel),
              UnorderedElementsAre("fused", "tiled", "old"));
  EXPECT_THAT(names(DeviceType::cpu, VendorFilter::intel), ElementsAre("cpu"));
  EXPECT_THAT(must(ocl::find_devices(DeviceType::gpu)).notes,
              Contains(HasSubstr("has vendor id 0x1002")));
  EXPECT_THAT(must(ocl::find_devices(DeviceType::cpu)).notes,
              Contains(HasSubstr("'pthread-Intel(R) Xeon(R)' is on 'Stand-in Portable'")));
}

TEST_F(OclStandin, TheFpgaEmulatorIsNeitherCpuNorGpu) {
  EXPECT_THAT(names(DeviceType::cpu, VendorFilter::any), Not(Contains("fpga")));
  EXPECT_THAT(names(DeviceType::accelerator, VendorFilter::intel), ElementsAre("fpga"));
}

TEST_F(OclStandin, AFailingPlatformCostsOnlyItself) {
  const auto found = must(ocl::find_devices(DeviceType::any, VendorFilter::any));
  EXPECT_THAT(found.devices, SizeIs(7));
  EXPECT_THAT(found.notes, ElementsAre("OpenCL platform 'Stand-in Broken': clGetDeviceIDs failed "
                                       "with CL_OUT_OF_HOST_MEMORY"));
}

TEST_F(OclStandin, FusedOffPartsAreNotCounted) {
  const EuCount eus = must(ocl::eu_count(named("fused")));
  EXPECT_EQ(eus.count, 56U);
  EXPECT_EQ(eus.source, EuCountSource::compute_units);
  EXPECT_EQ(eus.topology->eus(), 64U);
}

TEST_F(OclStandin, WhatTheDriverRefusesIsUnknown) {
  const DeviceInfo old = must(ocl::device_info(named("old")));
  EXPECT_EQ(old.eu_count->count, 24U);
  EXPECT_EQ(old.eu_count->source, EuCountSource::compute_units);
  EXPECT_FALSE(old.eu_count->topology || old.threads_per_eu || old.uuid || old.pci_address ||
               old.architecture || old.global_memory_bytes);
  EXPECT_EQ(old.spirv_version, "1.10");
  EXPECT_EQ(to_string(*must(ocl::device_info(named("fused"))).pci_address), "0000:03:00.0");
}

TEST_F(OclStandin, AnIndexIsTheRootsAmongItsOwnType) {
  cl_device_id tiled = named("tiled");
  const auto tiles = must(ocl::sub_devices(tiled));
  ASSERT_THAT(tiles, SizeIs(2));
  const std::size_t index = must(ocl::device_index(tiles[1]));
  EXPECT_GT(index, 0U);
  EXPECT_EQ(must(ocl::find_devices()).devices.at(index), tiled);
  EXPECT_EQ(must(ocl::device_index(named("cpu"))), 0U);
  EXPECT_THAT(must_fail(ocl::device_index(named("pthread"))).message, HasSubstr("not Intel's"));
}

TEST_F(OclStandin, CheckingADeviceSaysWhatIsWrong) {
  const auto context = must(ocl::create_context(named("fused")));
  EXPECT_TRUE(ocl::check_device(named("fused"), context));
  EXPECT_EQ(must_fail(ocl::check_device(named("tiled"), context)).message,
            "'tiled' is not in the context");
  EXPECT_EQ(must_fail(ocl::check_device(named("fused"), context, DeviceType::cpu)).message,
            "'fused' is of type gpu, not cpu");
}

}  // namespace
}  // namespace oclze::test
