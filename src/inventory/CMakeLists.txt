oclze_module(inventory USES base SOURCES inventory.cpp)
target_include_directories(oclze_inventory SYSTEM PRIVATE
  ${OCLZE_OPENCL_INCLUDE_DIR} ${OCLZE_LEVEL_ZERO_INCLUDE_DIR})
