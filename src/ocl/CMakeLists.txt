oclze_module(USES base binary cache device dump profile threads SOURCES
  argument_info.cpp arguments.cpp binary.cpp cache.cpp cached_programs.cpp clone.cpp device.cpp
  device_clock.cpp discovery.cpp dump.cpp event_clock.cpp event_times.cpp handle.cpp kernel.cpp
  launch.cpp loader.cpp nvidia.cpp pending_event.cpp platform.cpp profiling.cpp program.cpp
  status.cpp threads.cpp)
target_include_directories(oclze_ocl SYSTEM PUBLIC ${OCLZE_OPENCL_INCLUDE_DIR})
target_compile_definitions(oclze_ocl PUBLIC CL_TARGET_OPENCL_VERSION=300)
