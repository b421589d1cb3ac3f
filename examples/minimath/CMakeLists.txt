# A copy of this folder builds alone, against an installed oclze.
if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  cmake_minimum_required(VERSION 3.20)
  project(minimath CXX)
  find_package(oclze 0.2 REQUIRED)
endif()

add_library(minimath SHARED minimath.cpp)
set_target_properties(minimath PROPERTIES CXX_VISIBILITY_PRESET default)
target_link_options(minimath PRIVATE
  LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map LINKER:--gc-sections)

foreach(api ocl ze)
  add_library(minimath_${api} OBJECT engine.cpp)
  set_target_properties(minimath_${api} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_compile_definitions(minimath_${api} PRIVATE MINIMATH_API=${api})
  target_link_libraries(minimath_${api} PUBLIC oclze::oclze)
  foreach(file kernels.cl tile.cl kernels.spv)
    oclze_embed(minimath_${api} ${file})
  endforeach()
  target_link_libraries(minimath PRIVATE minimath_${api})
endforeach()

add_executable(minimath_check check.cpp)
target_link_libraries(minimath_check PRIVATE minimath)
