oclze_module(USES base binary cache device dump profile recipe threads SOURCES
  arguments.cpp barrier_order.cpp binary.cpp cache.cpp clone.cpp command_list.cpp device.cpp device_clock.cpp
  discovery.cpp dump.cpp end_marker.cpp gemm_facts.cpp handle.cpp kernel.cpp launch.cpp list_events.cpp
  list_timer.cpp loader.cpp memory.cpp metric_groups.cpp metric_queries.cpp module_description.cpp
  module_inputs.cpp pools.cpp profiled_kernels.cpp profiling.cpp program.cpp program_store.cpp status.cpp
  submission.cpp threads.cpp transfers.cpp
  sysman/board.cpp sysman/card.cpp sysman/components.cpp sysman/dispatch.cpp sysman/memory.cpp
  sysman/monitor.cpp sysman/power.cpp sysman/processes.cpp sysman/query.cpp)
target_include_directories(oclze_ze SYSTEM PUBLIC ${OCLZE_LEVEL_ZERO_INCLUDE_DIR})
