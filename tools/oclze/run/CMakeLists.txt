oclze_module(USES base ocl system trace SOURCES
  environment.cpp opencl_loader.cpp program.cpp session.cpp)
set_source_files_properties(opencl_loader.cpp PROPERTIES
  COMPILE_DEFINITIONS OCLZE_LIBRARY_ARCHITECTURE="${CMAKE_LIBRARY_ARCHITECTURE}")
