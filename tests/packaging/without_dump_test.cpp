#include <oclze/oclze.hpp>

#include "support/results.hpp"
#include "support/sandbox.hpp"

namespace oclze::test {
namespace {

TEST(WithoutDump, BuildsWorkAndNothingIsWritten) {
  Sandbox sandbox;
  sandbox.set("OCL_ICD_VENDORS", "pocl.icd");
  sandbox.set("OCLZE_JIT_DUMP", "1");
  EXPECT_FALSE(dump_enabled());
  EXPECT_THAT(must_fail(configure_dump({.enabled = true})).message, HasSubstr("OCLZE_ENABLE_DUMP"));

  cl_device_id device = must(ocl::find_devices(DeviceType::cpu, VendorFilter::any)).devices.at(0);
  must(ocl::build_from_source(must(ocl::create_context(device)), device, "kernel void k() {}"));
  EXPECT_THAT(names_in("."), IsEmpty());
}

}  // namespace
}  // namespace oclze::test
