oclze_module(USES base dump layers/common profile trace ze SOURCES
  appends.cpp executions.cpp graph_capture.cpp host_calls.cpp kernels.cpp lists.cpp programs.cpp
  tracer.cpp transfers.cpp waits.cpp)
