oclze_module(USES base dump layers/common profile trace ze SOURCES
  chain.cpp dump.cpp host_calls.cpp tracer.cpp timing/appends.cpp timing/builds.cpp
  timing/executions.cpp timing/graph_capture.cpp timing/hooks.cpp timing/kernels.cpp
  timing/lists.cpp timing/transfers.cpp timing/waits.cpp)
