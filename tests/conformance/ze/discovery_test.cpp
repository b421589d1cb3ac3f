#include "conformance/ze/fixture.hpp"

namespace oclze::test {
namespace {

TEST_F(Ze, TheFilterAndTheTypeApply) {
  EXPECT_TRUE(ze::check_device(device));
  EXPECT_THAT(must_fail(ze::check_device(device, DeviceType::cpu)).message,
              HasSubstr("gpu, not cpu"));
  const auto found = must(ze::find_devices(DeviceType::cpu));
  EXPECT_THAT(found.devices, IsEmpty());
  EXPECT_THAT(found.notes, Contains(HasSubstr("no device is of type cpu")));
}

TEST_F(Ze, FactsAgreeWithOpenCls) {
  const DeviceInfo own = must(ze::device_info(device));
  const DeviceInfo twin = must(ocl::device_info(must(ocl::find_devices()).devices.at(0)));
  EXPECT_EQ(own.api, Api::level_zero);
  EXPECT_EQ(own.name, twin.name);
  EXPECT_EQ(own.simulated, twin.simulated);
  EXPECT_EQ(own.threads_per_eu, twin.threads_per_eu);
  EXPECT_EQ(own.sub_group_sizes, twin.sub_group_sizes);
  EXPECT_EQ(own.architecture.value_or(*twin.architecture), twin.architecture);
  EXPECT_EQ(find_same_device(own, {twin}), 0U);
  EXPECT_THAT(*own.module_flags, Contains("fp16"));
  EXPECT_THAT(*own.fp32_flags, Contains("fma"));
  EXPECT_THAT(own.memories, Not(IsEmpty()));
  EXPECT_GT(own.timer->frequency_hz, 1'000'000U);
  EXPECT_THAT(own.timer->kernel_valid_bits, testing::AnyOf(32, 64));
}

TEST_F(Ze, OnSimulatedGpu_TheEuCountIsTheProducts) {
  EXPECT_EQ(must(ze::eu_count(device)).count, driver().eus);
}

TEST_F(Ze, SubDevicesHaveTheirRootsIndex) {
  const auto devices = all_devices();
  EXPECT_EQ(devices.size(), driver().roots.value_or(devices.size()));
  for (std::size_t i = 0; i < devices.size(); ++i) {
    EXPECT_EQ(must(ze::device_index(devices[i])), i);
    const auto tiles = must(ze::sub_devices(devices[i]));
    EXPECT_EQ(tiles.size(), driver().tiles.value_or(tiles.size()));
    for (ze_device_handle_t tile : tiles) {
      EXPECT_EQ(must(ze::device_index(tile)), i);
      EXPECT_EQ(must(ze::platform_of(tile)), must(ze::platform_of(devices[i])));
      EXPECT_EQ(must(ze::eu_count(tile)).count * tiles.size(),
                must(ze::eu_count(devices[i])).count);
    }
  }
}

TEST_F(Ze, NullHandlesAreErrors) {
  ze::CommandList none;
  Profiler profiler;
  EXPECT_EQ(must_fail(ze::device_info(nullptr)).message, "the device is null");
  EXPECT_EQ(must_fail(ze::create_queue(nullptr, device)).message, "the context is null");
  EXPECT_EQ(must_fail(ze::program_binary(nullptr)).message, "the module is null");
  EXPECT_EQ(must_fail(ze::clone_kernel(ze::Kernel())).message, "the kernel is null");
  EXPECT_EQ(must_fail(ze::start(profiler, none, "span")).message, "the command list is null");
}

}  // namespace
}  // namespace oclze::test
