# oclze_module(SOURCES <file>... [USES <folder>...])
#
# Makes a static library from the current folder. A folder is named by its path below src/ or
# tools/oclze/, in USES and in an #include alike: "layers/ze" is the target oclze_layers_ze.
# Each module has an include root that holds only a link to its folder, so an #include against the
# layering does not compile. tests/packaging/modules_test.py checks that USES is complete.
function(oclze_module)
  cmake_parse_arguments(ARG "" "" "SOURCES;USES" ${ARGN})
  file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
  string(REGEX REPLACE "^(src|tools/oclze)/" "" folder ${folder})
  string(REPLACE / _ name ${folder})

  set(root ${PROJECT_BINARY_DIR}/modules/${name})
  cmake_path(GET folder PARENT_PATH parent)
  file(MAKE_DIRECTORY ${root}/${parent})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${root}/${folder} SYMBOLIC)

  add_library(oclze_${name} STATIC ${ARG_SOURCES})
  target_include_directories(oclze_${name} PUBLIC ${root})
  # A section for each function lets a host's --gc-sections drop the ones that it never calls.
  target_compile_options(oclze_${name} PRIVATE -ffunction-sections -fdata-sections)
  if(NOT name STREQUAL base)
    target_precompile_headers(oclze_${name} REUSE_FROM oclze_base)
  endif()
  list(JOIN ARG_USES " " uses)
  set_property(GLOBAL APPEND_STRING PROPERTY OCLZE_MODULES
    "${folder}\t${CMAKE_CURRENT_SOURCE_DIR}\t$<TARGET_FILE:oclze_${name}>\t${uses}\n")

  list(TRANSFORM ARG_USES REPLACE / _)
  list(TRANSFORM ARG_USES PREPEND oclze_)
  target_link_libraries(oclze_${name} PUBLIC ${ARG_USES})
endfunction()
