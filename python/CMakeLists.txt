# The library that the package loads: the C API alone, with its own C++ runtime.
get_target_property(sources oclze_c SOURCES)
list(FILTER sources INCLUDE REGEX "^[a-z_]+\\.cpp$")
list(TRANSFORM sources PREPEND ${PROJECT_SOURCE_DIR}/src/c/)
if(BUILD_SHARED_LIBS)
  # Those objects already export their functions.
  add_library(oclze_python MODULE $<TARGET_OBJECTS:oclze_c>)
else()
  add_library(oclze_python MODULE ${sources})
  target_compile_definitions(oclze_python PRIVATE OCLZE_BUILDING_SHARED)
endif()
target_link_libraries(oclze_python PRIVATE oclze_c)
target_link_options(oclze_python PRIVATE
  LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map LINKER:--gc-sections ${OCLZE_NO_UNDEFINED})
if(NOT OCLZE_SANITIZED)
  target_link_options(oclze_python PRIVATE -static-libstdc++ -static-libgcc)
endif()
set_target_properties(oclze_python PROPERTIES
  OUTPUT_NAME oclze_c LINKER_LANGUAGE CXX)
