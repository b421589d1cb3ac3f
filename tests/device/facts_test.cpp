#include <oclze/device_info.hpp>

#include "device/architecture.hpp"
#include "device/eu_count.hpp"
#include "device/gemm_facts.hpp"
#include "device/simulated.hpp"
#include "support/results.hpp"
#include "support/sandbox.hpp"

namespace oclze::test {
namespace {

TEST(Architecture, BothEncodingsNameTheSameGpu) {
  EXPECT_EQ(to_string(decode_ip_version(0x000c0701)), "12.7.1");
  EXPECT_EQ(to_string(decode_ip_version(0x030dc008)), "12.55.8");
  EXPECT_EQ(architecture_of(0x000c0701), Architecture::xe_hpg);
  EXPECT_EQ(architecture_of(0x030dc008), Architecture::xe_hpg);
  EXPECT_EQ(architecture_of(0x03028000), Architecture::xe_lp);  // DG1, 12.10.
  EXPECT_EQ(architecture_of(0x05004000), Architecture::xe2_hpg);
  EXPECT_EQ(architecture_of(0x05010004), Architecture::xe2_lpg);
  EXPECT_EQ(architecture_of(99U << 22), std::nullopt);
}

TEST(EuCount, ZeroAndOverflowAreNoAnswers) {
  EXPECT_EQ(choose_eu_count(Topology{1, 6, 16}, 0)->count, 96U);
  EXPECT_EQ(choose_eu_count(Topology{1, 0, 16}, 24)->topology, std::nullopt);
  EXPECT_EQ(choose_eu_count(Topology{65536, 65536, 1}, 24)->topology, std::nullopt);
  EXPECT_EQ(choose_eu_count(Topology{}, 0), std::nullopt);
}

TEST(SameDevice, IsNeverGuessed) {
  const auto gpu = [](std::uint8_t id, std::uint32_t bus) {
    return DeviceInfo{.uuid = Uuid{{id}}, .pci_address = PciAddress{.bus = bus}};
  };
  EXPECT_EQ(find_same_device(gpu(1, 3), {gpu(2, 3), gpu(1, 3)}), 1U);
  EXPECT_EQ(find_same_device(gpu(1, 3), {gpu(1, 4), gpu(1, 3)}), 1U);
  EXPECT_EQ(find_same_device(gpu(1, 3), {gpu(2, 3), gpu(3, 3)}), std::nullopt);
  EXPECT_EQ(find_same_device({}, {DeviceInfo()}), std::nullopt);
}

TEST(DeviceNames, AreInTheirUsualForms) {
  EXPECT_EQ(to_string(PciAddress{0, 0x3a, 0, 1}), "0000:3a:00.1");
  EXPECT_EQ(to_string(Uuid{{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 255}}),
            "00010203-0405-0607-0809-0a0b0c0d0eff");
}

TEST(Simulated, NeedsTheDriverToReadItsKeys) {
  Sandbox sandbox;
  sandbox.set("SetCommandStreamReceiver", "1");
  sandbox.set("NEOReadDebugKeys", std::nullopt);
  EXPECT_FALSE(intel_gpu_is_simulated());
  sandbox.set("NEOReadDebugKeys", "1");
  EXPECT_TRUE(intel_gpu_is_simulated());
  sandbox.set("NEO_SetCommandStreamReceiver", "0");
  EXPECT_FALSE(intel_gpu_is_simulated());
}

TEST(CoreFacts, TwoChipsHaveOtherLocalMemoryThanTheirGeneration) {
  EXPECT_EQ(core_facts(Architecture::xe_hpg, IpVersion{12, 55, 8}).local_kib, 128);
  EXPECT_EQ(core_facts(Architecture::xe_hpg, IpVersion{12, 56, 5}).local_kib, 96);
  EXPECT_EQ(core_facts(Architecture::xe_lpg, IpVersion{12, 70, 4}).local_kib, 96);
  EXPECT_EQ(core_facts(Architecture::xe_lpg, IpVersion{12, 74, 4}).local_kib, 128);
}

}  // namespace
}  // namespace oclze::test
