oclze_module(USES base binary cache device dump profile recipe threads SOURCES
  argument_info.cpp arguments.cpp binary.cpp cache.cpp cached_programs.cpp clone.cpp device.cpp
  discovery.cpp dump.cpp event_clock.cpp event_times.cpp gemm_facts.cpp handle.cpp kernel.cpp
  launch.cpp loader.cpp memory.cpp nvidia.cpp platform.cpp profiled_objects.cpp profiling.cpp program.cpp
  program_store.cpp root_devices.cpp status.cpp stream.cpp threads.cpp tracked_reader.cpp transfers.cpp)
target_include_directories(oclze_ocl SYSTEM PUBLIC ${OCLZE_OPENCL_INCLUDE_DIR})
target_compile_definitions(oclze_ocl PUBLIC CL_TARGET_OPENCL_VERSION=300)
