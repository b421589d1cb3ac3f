# This folder also builds alone, against an installed oclze.
if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  cmake_minimum_required(VERSION 3.20)
  project(oclze_examples CXX)
  find_package(oclze 0.2 REQUIRED)
endif()

find_library(OCLZE_OPENCL_LOADER OpenCL REQUIRED)
find_library(OCLZE_LEVEL_ZERO_LOADER ze_loader REQUIRED)

# As a user would build them: C++17, with no exceptions.
set(CMAKE_CXX_STANDARD 17)
add_compile_options(-fno-exceptions)

add_executable(ocl_launch ocl_launch.cpp)
target_link_libraries(ocl_launch PRIVATE oclze::oclze ${OCLZE_OPENCL_LOADER})

add_executable(ze_launch ze_launch.cpp)
target_link_libraries(ze_launch PRIVATE oclze::oclze ${OCLZE_LEVEL_ZERO_LOADER})
oclze_embed(ze_launch saxpy.spv)

add_executable(ocl_threads ocl_threads.cpp)
target_link_libraries(ocl_threads PRIVATE oclze::oclze ${OCLZE_OPENCL_LOADER})
oclze_embed(ocl_threads uneven.cl)

add_executable(matmul matmul.cpp)
target_link_libraries(matmul PRIVATE oclze::oclze)
oclze_embed(matmul matmul.cl)

add_subdirectory(minimath)
set_target_properties(minimath_check PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
