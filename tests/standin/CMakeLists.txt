# Drivers that the real loaders load. A test links the same library to script it.
add_library(ocl_standin SHARED
  ocl/devices.cpp ocl/driver.cpp ocl/kernels.cpp ocl/machine.cpp ocl/programs.cpp ocl/queues.cpp)
target_include_directories(ocl_standin PUBLIC ..)
target_include_directories(ocl_standin SYSTEM PUBLIC ${OCLZE_OPENCL_INCLUDE_DIR})
target_compile_definitions(ocl_standin
  PUBLIC CL_TARGET_OPENCL_VERSION=300
  INTERFACE OCL_STANDIN_PATH="$<TARGET_FILE:ocl_standin>")

add_library(ze_standin SHARED
  ze/contexts.cpp ze/devices.cpp ze/driver.cpp ze/empty_tables.cpp ze/engine.cpp ze/events.cpp
  ze/extensions.cpp ze/lists.cpp ze/metrics.cpp ze/modules.cpp ze/queues.cpp
  ze/sysman/card.cpp ze/sysman/components.cpp ze/sysman/device.cpp ze/sysman/start.cpp)
target_include_directories(ze_standin PUBLIC ..)
target_include_directories(ze_standin SYSTEM PUBLIC ${OCLZE_LEVEL_ZERO_INCLUDE_DIR})
target_compile_definitions(ze_standin INTERFACE ZE_STANDIN_PATH="$<TARGET_FILE:ze_standin>")
target_precompile_headers(ze_standin PRIVATE <algorithm> <functional> <map> <mutex> <optional>)
# The loader exports the same names, and must not be handed its own functions back.
target_link_options(ze_standin PRIVATE LINKER:-Bsymbolic)

# Broken installs, for `oclze doctor` to find.
add_library(crashing_library MODULE crashing_library.cpp)
add_library(layerless_loader SHARED layerless_loader.cpp)
target_link_libraries(layerless_loader PRIVATE ocl_standin)
set_target_properties(layerless_loader PROPERTIES
  OUTPUT_NAME OpenCL SOVERSION 1 LIBRARY_OUTPUT_DIRECTORY layerless CXX_VISIBILITY_PRESET default)

add_library(lying_layer MODULE lying_layer.cpp)
target_include_directories(lying_layer SYSTEM PRIVATE ${OCLZE_OPENCL_INCLUDE_DIR})
target_compile_definitions(lying_layer PRIVATE CL_TARGET_OPENCL_VERSION=300)

add_library(idle_driver MODULE idle_driver.cpp)
target_include_directories(idle_driver SYSTEM PRIVATE ${OCLZE_OPENCL_INCLUDE_DIR})
target_compile_definitions(idle_driver PRIVATE CL_TARGET_OPENCL_VERSION=300)

# These declare the loader's names in their own ways, so they cannot share a unit with the headers.
set_source_files_properties(idle_driver.cpp ze/empty_tables.cpp ze/sysman/start.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
