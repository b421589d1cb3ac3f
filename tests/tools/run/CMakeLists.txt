oclze_test(run_tests LINK oclze_trace GTest::gtest_main SOURCES
  endings_test.cpp explanation_test.cpp limits_test.cpp process_test.cpp signals_test.cpp
  ../../layers/common/sampling_test.cpp ../../layers/ocl/layer_test.cpp
  ../../layers/ocl/dump_test.cpp ../../layers/ocl/inputs_test.cpp
  ../../layers/ocl/waits_test.cpp ../../layers/ze/tracer_test.cpp)
target_compile_definitions(run_tests PRIVATE
  $<TARGET_PROPERTY:command_tests,COMPILE_DEFINITIONS>
  COUNT_SIGNALS="$<TARGET_FILE:count_signals>"
  OCL_APP="$<TARGET_FILE:ocl_app>"
  OCL_PLUGIN_APP="$<TARGET_FILE:ocl_plugin_app>"
  OCL_PLANTED_APP="$<TARGET_FILE:ocl_planted_app>"
  OCL_BUILDS_APP="$<TARGET_FILE:ocl_builds_app>"
  OCL_NAMESAKES_APP="$<TARGET_FILE:ocl_namesakes_app>"
  OCL_STANDIN="$<TARGET_FILE:ocl_standin>"
  OCL_WAITS_APP="$<TARGET_FILE:ocl_waits_app>"
  ZE_APP="$<TARGET_FILE:ze_app>"
  IDLE_DRIVER="$<TARGET_FILE:idle_driver>"
  OCLZE_LAYER="$<TARGET_FILE:oclze_layer>"
  EMPTY_LAYER="$<TARGET_FILE:oclze_empty_layer>")
add_dependencies(run_tests command_tests count_signals idle_driver ocl_app ocl_plugin_app
  ocl_builds_app ocl_namesakes_app ocl_planted_app ocl_waits_app ze_app)
add_test(NAME run COMMAND run_tests)
