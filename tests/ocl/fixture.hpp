#pragma once

#include <oclze/oclze.hpp>

#include "standin/ocl/script.hpp"
#include "support/results.hpp"
#include "support/sandbox.hpp"

namespace oclze::test {

using standin::ocl::observed;
using standin::ocl::script;

/// Gives a test the stand-in driver, and fails it if it leaks a reference.
class OclStandin : public testing::Test {
 protected:
  OclStandin() {
    sandbox.set("OCL_ICD_VENDORS", OCL_STANDIN_PATH);
    must(ocl::find_devices());  // The loader starts up, with calls of its own.
    must(configure_dump({}));
    standin::ocl::reset();
  }
  ~OclStandin() override { EXPECT_EQ(observed().references, 0); }

  static cl_device_id named(std::string_view name) {
    for (cl_device_id device :
         must(ocl::find_devices(DeviceType::any, VendorFilter::any)).devices) {
      if (must(ocl::device_info(device)).name.starts_with(name)) return device;
    }
    throw std::invalid_argument("the stand-in has no such device");
  }

  Sandbox sandbox;
};

/// A kernel named "add" that takes one int, ready to launch.
struct Workbench {
  explicit Workbench(cl_device_id on) : device(on) {}

  cl_device_id device;
  ocl::Context context = must(ocl::create_context(device));
  ocl::Queue queue = must(ocl::create_queue(context, device));
  ocl::Program program = must(ocl::build_from_source(context, device, "add int"));
  ocl::Kernel kernel = must(ocl::create_kernel(program, "add"));
};

}  // namespace oclze::test
