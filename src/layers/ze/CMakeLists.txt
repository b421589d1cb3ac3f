oclze_module(ze_tracer USES recorder ze SOURCES
  appends.cpp executions.cpp graph_capture.cpp host_calls.cpp kernels.cpp lists.cpp programs.cpp
  tracer.cpp transfers.cpp waits.cpp)
