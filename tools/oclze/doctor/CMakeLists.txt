oclze_module(USES base device ocl system ze SOURCES
  finding.cpp level_zero.cpp opencl.cpp render_nodes.cpp)
