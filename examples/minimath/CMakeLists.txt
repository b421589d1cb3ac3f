add_library(minimath SHARED minimath.cpp)
set_target_properties(minimath PROPERTIES CXX_VISIBILITY_PRESET default)
target_link_options(minimath PRIVATE
  LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map LINKER:--gc-sections)

foreach(api ocl ze)
  add_library(minimath_${api} OBJECT engine.cpp)
  target_compile_definitions(minimath_${api} PRIVATE MINIMATH_API=${api})
  target_link_libraries(minimath_${api} PUBLIC oclze::oclze)
  foreach(file kernels.cl tile.cl kernels.spv)
    oclze_embed(minimath_${api} ${file})
  endforeach()
  target_link_libraries(minimath PRIVATE minimath_${api})
endforeach()

add_executable(minimath_check check.cpp)
target_link_libraries(minimath_check PRIVATE minimath)
set_target_properties(minimath_check PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/..)
