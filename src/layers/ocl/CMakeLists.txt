oclze_module(USES base binary cache capture device dump layers/common layers/helper ocl profile recipe trace SOURCES
  capture/arguments.cpp capture/copies.cpp capture/events.cpp capture/launches.cpp capture/objects.cpp
  added_options.cpp caching.cpp kernel_states.cpp rules.cpp twins.cpp
  call_log.cpp calls.cpp dump/hooks.cpp dump/job.cpp memory.cpp
  extensions.cpp host_calls.cpp inputs.cpp layer.cpp lookup.cpp platform_order.cpp timing/builds.cpp
  timing/command_buffers.cpp timing/commands.cpp
  timing/device_places.cpp timing/hooks.cpp timing/kernels.cpp
  timing/queue_profiling.cpp timing/queues.cpp timing/shared_memory.cpp timing/transfers.cpp
  timing/waits.cpp)
# Programs still call the deprecated functions, so the layer hooks them.
target_compile_definitions(oclze_layers_ocl PUBLIC
  CL_USE_DEPRECATED_OPENCL_1_0_APIS CL_USE_DEPRECATED_OPENCL_1_1_APIS CL_USE_DEPRECATED_OPENCL_1_2_APIS)
