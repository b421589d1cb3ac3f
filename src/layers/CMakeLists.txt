set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/layers)

add_compile_options(-fno-plt)

# Every layer has a clInitLayer, and ours must call its own.
add_link_options(LINKER:-Bsymbolic-functions)

add_subdirectory(common)
add_subdirectory(compile)
add_subdirectory(helper)
add_subdirectory(ocl)
add_subdirectory(ze)

# Both APIs are in one library, so that a process that uses both writes one file. It carries its own
# C++ runtime: loading the system's would hide Intel's CPU runtime, which needs a newer one.
# A sanitizer's runtime must see the program's one.
if(NOT OCLZE_SANITIZED)
  set(own_runtime -static-libstdc++ -static-libgcc)
endif()
add_library(oclze_layer MODULE
  $<TARGET_OBJECTS:oclze_layers_common> $<TARGET_OBJECTS:oclze_layers_ocl> $<TARGET_OBJECTS:oclze_layers_ze>)
target_link_libraries(oclze_layer PRIVATE oclze_layers_ocl oclze_layers_ze)
target_link_options(oclze_layer PRIVATE ${own_runtime} LINKER:--gc-sections
  LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map ${OCLZE_NO_UNDEFINED} LINKER:-z,nodelete)
set_target_properties(oclze_layer PROPERTIES LINKER_LANGUAGE CXX)

add_executable(oclze_compile $<TARGET_OBJECTS:oclze_layers_compile>)
target_link_libraries(oclze_compile PRIVATE oclze_layers_compile)
target_link_options(oclze_compile PRIVATE LINKER:--gc-sections
  "$<$<BOOL:${OCLZE_PORTABLE}>:-static-libstdc++;-static-libgcc>")
set_target_properties(oclze_compile PROPERTIES
  OUTPUT_NAME oclze-compile LINKER_LANGUAGE CXX RUNTIME_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY})
add_dependencies(oclze_layer oclze_compile)

# The preload library is loaded into every process, so it needs nothing but the C library.
add_library(oclze_preload MODULE
  preload/child_endings.cpp preload/late_calls.cpp preload/preload.cpp preload/untraced_children.cpp)
target_include_directories(oclze_preload PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(oclze_preload PRIVATE ${CMAKE_DL_LIBS})
target_compile_options(oclze_preload PRIVATE -fno-exceptions -fno-sanitize=all)
target_link_options(oclze_preload PRIVATE
  -static-libstdc++ -static-libgcc -fno-sanitize=all LINKER:--exclude-libs,ALL)

add_library(oclze_empty_layer MODULE empty/layer.cpp)
target_include_directories(oclze_empty_layer SYSTEM PRIVATE ${OCLZE_OPENCL_INCLUDE_DIR})
target_compile_definitions(oclze_empty_layer PRIVATE CL_TARGET_OPENCL_VERSION=300)
