add_library(oclze_probe_layer MODULE probe/layer.cpp)
target_include_directories(oclze_probe_layer SYSTEM PRIVATE ${OCLZE_OPENCL_INCLUDE_DIR})
target_compile_definitions(oclze_probe_layer PRIVATE CL_TARGET_OPENCL_VERSION=300)
set_target_properties(oclze_probe_layer PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/layers)
