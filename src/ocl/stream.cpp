#include <oclze/ocl/device.hpp>
#include <oclze/ocl/stream.hpp>

#include "ocl/status.hpp"

namespace oclze::ocl {

Result<Stream> create_stream(cl_context context, cl_device_id device, StreamOrder order,
                             StreamProfiling profiling) {
  cl_command_queue_properties properties = 0;
  if (order == StreamOrder::out_of_order) properties |= CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
  if (profiling == StreamProfiling::on) properties |= CL_QUEUE_PROFILING_ENABLE;
  auto queue = create_queue(context, device, properties);
  if (queue || queue.error().native_code != CL_INVALID_QUEUE_PROPERTIES) return queue;
  Error refusal = std::move(queue).error();
  refusal.kind = ErrorKind::unsupported;
  return refusal;
}

Result<void> finish(cl_command_queue queue) {
  return with_loader([&](const Dispatch& cl) { return OCLZE_CL_CALL(cl, clFinish, queue); });
}

}  // namespace oclze::ocl
