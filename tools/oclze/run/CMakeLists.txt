oclze_module(USES base ocl profile system trace SOURCES
  children.cpp environment.cpp job_control.cpp opencl_loader.cpp program.cpp recorded_run.cpp
  session.cpp signal_witness.cpp)
