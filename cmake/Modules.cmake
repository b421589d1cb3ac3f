# oclze_module(<name> SOURCES <file>... [USES <module>...])
#
# Makes the target oclze_<name> from the current folder. A module sees the headers of the modules it
# uses, as "<module>/<header>", and no others: each has an include root of its own that holds one
# link, so an include against the layering does not compile.
function(oclze_module name)
  cmake_parse_arguments(ARG "" "" "SOURCES;USES" ${ARGN})
  set(root ${PROJECT_BINARY_DIR}/modules/${name})
  file(MAKE_DIRECTORY ${root})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${root}/${name} SYMBOLIC)

  add_library(oclze_${name} OBJECT ${ARG_SOURCES})
  if(NOT name STREQUAL base)
    target_precompile_headers(oclze_${name} REUSE_FROM oclze_base)
  endif()
  list(TRANSFORM ARG_USES PREPEND oclze_)
  target_include_directories(oclze_${name} PUBLIC ${root})
  target_link_libraries(oclze_${name} PUBLIC ${ARG_USES})
endfunction()
