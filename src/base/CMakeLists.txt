oclze_module(SOURCES
  background_thread.cpp
  brief_mutex.cpp build_options.cpp descriptor.cpp error.cpp files.cpp fmt_code.cpp fork_safe_mutex.cpp hash.cpp
  includes.cpp kernel_info.cpp kernel_names.cpp launch_shape.cpp process_status.cpp program_input.cpp
  random_name.cpp settings.cpp shared_library.cpp source_lines.cpp table.cpp text.cpp transfers.cpp units.cpp
  version.cpp warnings.cpp)
target_include_directories(oclze_base PUBLIC ${PROJECT_SOURCE_DIR}/include)
target_include_directories(oclze_base SYSTEM
  PUBLIC $<TARGET_PROPERTY:fmt::fmt-header-only,INTERFACE_INCLUDE_DIRECTORIES>
  PRIVATE ${OCLZE_XXHASH_INCLUDE_DIR})
target_compile_definitions(oclze_base PUBLIC
  "FMT_BEGIN_NAMESPACE=namespace fmt { inline namespace oclze_copy {" "FMT_END_NAMESPACE=} }"
  $<$<BOOL:${BUILD_SHARED_LIBS}>:OCLZE_BUILDING_SHARED>)
target_link_libraries(oclze_base PUBLIC Threads::Threads ${CMAKE_DL_LIBS})
set_source_files_properties(version.cpp PROPERTIES
  COMPILE_DEFINITIONS OCLZE_VERSION="${PROJECT_VERSION}")
# As an object of its own, fmt's code is optimised and linted apart from ours.
set_source_files_properties(fmt_code.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# Parsing these headers is two thirds of the time that a source file takes.
target_precompile_headers(oclze_base PRIVATE
  <algorithm> <filesystem> <functional> <map> <memory> <mutex> <optional> <variant> <fmt/format.h>)
