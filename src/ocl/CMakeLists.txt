oclze_module(USES base binary cache device dump profile threads SOURCES
  argument_info.cpp arguments.cpp binary.cpp cache.cpp cached_programs.cpp clone.cpp device.cpp
  discovery.cpp dump.cpp event_clock.cpp event_times.cpp handle.cpp kernel.cpp
  launch.cpp loader.cpp nvidia.cpp platform.cpp profiled_objects.cpp profiling.cpp program.cpp
  root_devices.cpp status.cpp threads.cpp tracked_reader.cpp)
target_include_directories(oclze_ocl SYSTEM PUBLIC ${OCLZE_OPENCL_INCLUDE_DIR})
target_compile_definitions(oclze_ocl PUBLIC CL_TARGET_OPENCL_VERSION=300)
