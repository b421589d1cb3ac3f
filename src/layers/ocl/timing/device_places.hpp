#pragma once

#include "layers/ocl/chain.hpp"
#include "trace/site.hpp"

namespace oclze::ocl_layer::timing {

trace::DevicePlace place_of(cl_device_id device);

}  // namespace oclze::ocl_layer::timing
