oclze_module(doctor USES base system ocl ze SOURCES
  finding.cpp level_zero.cpp opencl.cpp render_nodes.cpp)
