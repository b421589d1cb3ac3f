find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
# Debian's own Python is the one that sees its python3-selenium.
find_program(OCLZE_PYTHON python3 HINTS /usr/bin REQUIRED)
if(NOT OCLZE_BUILD_TOOL OR NOT OCLZE_BUILD_EXAMPLES OR NOT OCLZE_ENABLE_DUMP)
  message(FATAL_ERROR "The tests need the command, the examples and the dump")
endif()

add_subdirectory(support)

# oclze_test(<name> SOURCES <file>... LINK <library>...)
function(oclze_test name)
  cmake_parse_arguments(ARG "" "" "SOURCES;LINK" ${ARGN})
  add_executable(${name} ${ARG_SOURCES})
  target_link_libraries(${name} PRIVATE test_support ${ARG_LINK})
  target_precompile_headers(${name} REUSE_FROM test_support)
  # A precompiled header must be used as it was made: as position-independent code for a library.
  set_target_properties(${name} PROPERTIES POSITION_INDEPENDENT_CODE OFF)
  target_compile_options(${name} PRIVATE -fPIC)
endfunction()

# What needs no driver.
oclze_test(unit_tests
  LINK oclze_doctor oclze_exports oclze_layers_ze oclze_probe oclze_replay oclze_tune rapidcheck GTest::gtest_main SOURCES
  base/files_test.cpp base/fork_test.cpp base/handle_test.cpp base/includes_test.cpp base/program_input_test.cpp
  base/key_table_test.cpp base/loan_test.cpp base/result_test.cpp base/settings_test.cpp base/table_test.cpp base/text_test.cpp base/units_test.cpp
  base/build_options_test.cpp
  binary/intel_test.cpp binary/nvidia_test.cpp binary/spirv_test.cpp
  capture/folder_test.cpp capture/request_test.cpp
  device/facts_test.cpp
  dump/folder_test.cpp dump/settings_test.cpp
  formats/released_test.cpp
  layers/ze/chain_test.cpp layers/ze/functions_test.cpp layers/ze/image_size_test.cpp
  names/names_test.cpp
  profile/backlog_test.cpp profile/clock_test.cpp profile/cold_test.cpp profile/core_test.cpp profile/distribution_test.cpp
  profile/profiler_test.cpp profile/sampling_test.cpp profile/ticks_test.cpp
  recipe/built_programs_test.cpp recipe/defines_test.cpp recipe/memory_headers_test.cpp
  threads/decode_test.cpp
  tools/doctor/render_nodes_test.cpp
  tools/exports/exports_test.cpp
  tools/inspect/dump_folder_test.cpp
  tools/probe/results_test.cpp
  tools/recording/explanation_test.cpp tools/recording/findings_test.cpp
  tools/recording/model_test.cpp tools/recording/variants_test.cpp
  tools/replay/compare_test.cpp tools/replay/oclgrind_test.cpp
  tools/report/formats_test.cpp tools/report/output_file_test.cpp
  tools/system/child_process_test.cpp
  tools/tune/group_dependence_test.cpp
  trace/format_test.cpp tuning/file_test.cpp
  ze/module_inputs_test.cpp)
target_compile_definitions(unit_tests PRIVATE
  RELEASED_FORMATS="${CMAKE_CURRENT_SOURCE_DIR}/formats" OCLZE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
add_test(NAME unit COMMAND unit_tests --gtest_filter=-OnCurrentLoader.*)
set_tests_properties(unit PROPERTIES ENVIRONMENT RC_PARAMS=seed=1)

set(OCLZE_NEW_LOADER_DIR ${PROJECT_SOURCE_DIR}/build/new-loader/lib CACHE PATH
  "A folder with a current Level Zero loader")
if(EXISTS ${OCLZE_NEW_LOADER_DIR}/libze_loader.so.1)
  add_test(NAME unit.new_loader COMMAND unit_tests --gtest_filter=OnCurrentLoader.*)
  set_tests_properties(unit.new_loader PROPERTIES ENVIRONMENT LD_LIBRARY_PATH=${OCLZE_NEW_LOADER_DIR})
else()
  message(STATUS "No run on a current Level Zero loader: see scripts/setup-new-loader")
endif()

# What real drivers cannot be made to do.
oclze_test(ocl_standin_tests LINK oclze::oclze ocl_standin ${OCLZE_OPENCL_LOADER} GTest::gtest_main
  SOURCES ocl/cache_test.cpp
  ocl/discovery_test.cpp ocl/faults_test.cpp ocl/kernel_test.cpp ocl/profiling_test.cpp)
add_test(NAME ocl_standin COMMAND ocl_standin_tests)

set(ze_libraries oclze::oclze ${OCLZE_LEVEL_ZERO_LOADER} ze_standin GTest::gtest_main)
oclze_test(ze_standin_tests LINK ${ze_libraries} SOURCES
  ze/discovery_test.cpp ze/faults_test.cpp ze/kernel_test.cpp ze/lists_test.cpp ze/metrics_test.cpp
  ze/streams_test.cpp ze/threads_test.cpp ze/timing_test.cpp)
add_test(NAME ze_standin COMMAND ze_standin_tests)
# As on a machine with several drivers.
add_test(NAME ze_standin.wrapped_handles COMMAND ze_standin_tests)
set_tests_properties(ze_standin.wrapped_handles PROPERTIES ENVIRONMENT ZE_ENABLE_LOADER_INTERCEPT=1)
oclze_test(ze_initialisation_tests LINK ${ze_libraries} SOURCES ze/initialisation_test.cpp)
add_test(NAME ze_initialisation COMMAND ze_initialisation_tests)

add_subdirectory(conformance)
add_subdirectory(cache)
add_subdirectory(programs)
add_subdirectory(tools/commands)
add_subdirectory(tools/run)
add_subdirectory(tools/replay)
add_subdirectory(tools/inspect)
add_subdirectory(tools/monitor)
add_subdirectory(tools/page)
add_subdirectory(docs)
add_subdirectory(packaging)
