#include "ocl/nvidia.hpp"

#include <oclze/profile_record.hpp>

#include "base/text.hpp"
#include "binary/nvidia.hpp"
#include "ocl/binary.hpp"
#include "ocl/info.hpp"

namespace oclze::ocl {

Result<std::map<std::string, KernelResources>> nvidia_resources(const Dispatch& cl,
                                                                cl_program program,
                                                                cl_device_id device,
                                                                const BuildForLog& build) {
  const Bytes ptx = OCLZE_TRY(program_binary(cl, program, device));
  const std::string options =
      OCLZE_TRY(info<std::string>(cl, program, device, CL_PROGRAM_BUILD_OPTIONS)) +
      " -cl-nv-verbose";
  // What the driver finds in its cache comes with no log.
  const std::string unseen = fmt::format("// {}\n{}", host_time_ns(), as_text(ptx));
  return binary::read_nvidia_log(OCLZE_TRY(build(unseen, options)));
}

}  // namespace oclze::ocl
