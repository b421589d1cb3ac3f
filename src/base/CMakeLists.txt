oclze_module(base SOURCES
  error.cpp files.cpp hash.cpp includes.cpp kernel_info.cpp kernel_names.cpp launch_shape.cpp
  program_input.cpp settings.cpp shared_library.cpp table.cpp text.cpp units.cpp
  version.cpp warnings.cpp)
target_include_directories(oclze_base PUBLIC ${PROJECT_SOURCE_DIR}/include)
target_include_directories(oclze_base SYSTEM PRIVATE ${OCLZE_XXHASH_INCLUDE_DIR})
target_link_libraries(oclze_base PUBLIC fmt::fmt-header-only Threads::Threads ${CMAKE_DL_LIBS})
set_source_files_properties(version.cpp PROPERTIES
  COMPILE_DEFINITIONS OCLZE_VERSION="${PROJECT_VERSION}")
# Parsing these is two thirds of the time that a source file takes.
target_precompile_headers(oclze_base PRIVATE
  <algorithm> <filesystem> <functional> <map> <memory> <mutex> <optional> <variant> <fmt/format.h>)
