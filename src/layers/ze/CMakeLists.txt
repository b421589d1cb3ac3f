oclze_module(USES base binary cache capture device dump layers/common profile recipe trace ze SOURCES
  capture/arguments.cpp capture/bracket.cpp capture/launches.cpp capture/objects.cpp
  added_options.cpp caching.cpp kernel_states.cpp rules.cpp twins.cpp
  call_log.cpp calls.cpp memory.cpp
  chain.cpp dump.cpp host_calls.cpp inputs.cpp lookup.cpp simulation.cpp tracer.cpp timing/appends.cpp
  timing/builds.cpp timing/device_places.cpp timing/event_kinds.cpp timing/event_uses.cpp timing/executions.cpp
  timing/graph_capture.cpp timing/graphs.cpp timing/hooks.cpp timing/kernels.cpp timing/lists.cpp
  timing/stopwatch.cpp timing/transfers.cpp timing/waits.cpp)
