oclze_module(USES base inventory profile recipe SOURCES
  child_process.cpp icd.cpp layer_path.cpp loaders.cpp progress.cpp simulation.cpp tool.cpp)
set_source_files_properties(loaders.cpp PROPERTIES
  COMPILE_DEFINITIONS OCLZE_LIBRARY_ARCHITECTURE="${CMAKE_LIBRARY_ARCHITECTURE}")

file(RELATIVE_PATH layers_from_command
  ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR}/oclze)
set_source_files_properties(layer_path.cpp PROPERTIES
  COMPILE_DEFINITIONS OCLZE_LAYERS_FROM_COMMAND="${layers_from_command}")
