oclze_module(doctor USES base system ocl SOURCES finding.cpp opencl.cpp render_nodes.cpp)
