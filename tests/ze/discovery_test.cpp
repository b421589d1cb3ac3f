#include "ze/fixture.hpp"

namespace oclze::test {
namespace {

TEST_F(ZeStandin, TheEuExtensionIsBelievedOnlyIfItCanBeTrue) {
  const auto with = [](std::uint32_t reported) {
    script().eu_count = reported;
    const EuCount eus = must(ze::eu_count(plain()));
    return std::pair(eus.count, eus.source);
  };
  EXPECT_EQ(with(80), std::pair(80U, EuCountSource::extension));
  EXPECT_EQ(with(96), std::pair(96U, EuCountSource::extension));
  EXPECT_EQ(with(0), std::pair(96U, EuCountSource::estimate));
  EXPECT_EQ(with(4096), std::pair(96U, EuCountSource::estimate));
}

TEST_F(ZeStandin, ATileIsPartOfItsGpuOrADeviceOfItsOwn) {
  ze_device_handle_t second_tile = must(ze::sub_devices(tiled())).at(1);
  EXPECT_EQ(must(ze::root_device(second_tile)), tiled());
  EXPECT_EQ(must(ze::device_index(second_tile)), 1U);
  EXPECT_EQ(must(ze::eu_count(second_tile)).count, 96U);
  EXPECT_EQ(must(ze::eu_count(tiled())).count, 192U);

  ze_device_handle_t card = tiled();
  script().flat = true;
  EXPECT_EQ(must(ze::root_device(card)), card);  // As in a combined hierarchy.
  EXPECT_THAT(must(ze::find_devices()).devices, SizeIs(3));
  EXPECT_EQ(must(ze::root_device(second_tile)), second_tile);
  EXPECT_EQ(must(ze::device_index(second_tile)), 2U);
}

TEST_F(ZeStandin, TheTimerIsInHertzWhereTheDriverKnowsThat) {
  EXPECT_EQ(must(ze::device_info(plain())).timer->frequency_hz, 19'200'000U);
  script().api_version = ZE_API_VERSION_1_1;
  EXPECT_EQ(must(ze::device_info(plain())).timer->frequency_hz, 1'000'000'000U / 52);
}

TEST_F(ZeStandin, FactsAreTheDrivers) {
  const DeviceInfo info = must(ze::device_info(tiled()));
  EXPECT_EQ(info.driver_version, "1.3.7");
  EXPECT_EQ(info.spirv_version, "1.4");
  EXPECT_EQ(to_string(*info.pci_address), "0000:04:00.0");
  EXPECT_THAT(info.max_group_shape, ElementsAre(256, 128, 64));
  EXPECT_THAT(info.max_group_counts, ElementsAre(1000, 2000, 3000));
  EXPECT_THAT(*info.module_flags, ElementsAre("fp16", "bit_9"));
  EXPECT_THAT(*info.fp32_flags, ElementsAre("denorm", "rounded_divide_sqrt"));
  EXPECT_THAT(*info.fp64_flags, IsEmpty());
  EXPECT_EQ(info.global_memory_bytes, 1ULL << 34);
  EXPECT_FALSE(info.architecture || info.device_id || info.max_clock_mhz);
}

}  // namespace
}  // namespace oclze::test
