#include "support/process.hpp"
#include "ze/fixture.hpp"

namespace oclze::test {
namespace {

/// The device as a host program finds it by itself.
ze_device_handle_t hosts_device() {
  ze_driver_handle_t driver = nullptr;
  ze_device_handle_t device = nullptr;
  std::uint32_t one = 1;
  if (zeInit(ZE_INIT_FLAG_GPU_ONLY) != ZE_RESULT_SUCCESS ||
      zeDriverGet(&one, &driver) != ZE_RESULT_SUCCESS ||
      zeDeviceGet(driver, &one, &device) != ZE_RESULT_SUCCESS) {
    throw std::runtime_error("the host cannot initialise Level Zero");
  }
  return device;
}

/// Each needs a process in which Level Zero has not started, so these tests are a program of their
/// own.
class ZeInitialisation : public testing::TestWithParam<bool> {
 protected:
  ZeInitialisation() {
    sandbox.set("ZE_ENABLE_ALT_DRIVERS", ZE_STANDIN_PATH);
    if (!GetParam()) sandbox.set("ZE_STANDIN_WITHOUT_INIT_DRIVERS", "1");
  }

  Sandbox sandbox;
};

TEST_P(ZeInitialisation, TheHostMayGoFirst) {
  const Outcome outcome = run_forked([] {
    ze_device_handle_t device = hosts_device();
    const Workbench bench(device);
    return must(ze::find_devices()).devices.at(0) == device ? 0 : 1;
  });
  EXPECT_EQ(outcome.status, 0) << outcome.err;
}

TEST_P(ZeInitialisation, WorkOnTheHostsDeviceDoesNotInitialiseAgain) {
  const Outcome outcome = run_forked([] {
    ze_device_handle_t device = hosts_device();
    const std::size_t by_host = observed().initialisations;
    const Workbench bench(device);
    must(ze::device_info(device));
    return by_host > 0 && observed().initialisations == by_host ? 0 : 1;
  });
  EXPECT_EQ(outcome.status, 0) << outcome.err;
}

TEST_P(ZeInitialisation, TheHostMayGoSecond) {
  const Outcome outcome = run_forked([] {
    const Workbench bench(must(ze::find_devices()).devices.at(0));
    return hosts_device() == bench.device && must(ze::device_index(bench.device)) == 0 ? 0 : 1;
  });
  EXPECT_EQ(outcome.status, 0) << outcome.err;
}

INSTANTIATE_TEST_SUITE_P(DriverHasInitDrivers, ZeInitialisation, testing::Bool());

}  // namespace
}  // namespace oclze::test
