# Programs that know nothing of oclze.
add_executable(ocl_app ocl_app.cpp ../support/spirv_kernels.cpp)
target_include_directories(ocl_app PRIVATE .. ${PROJECT_SOURCE_DIR}/include)
oclze_embed(ocl_app ../support/kernels.spv)
target_link_libraries(ocl_app PRIVATE ${OCLZE_OPENCL_LOADER} Threads::Threads)
target_include_directories(ocl_app SYSTEM PRIVATE ${OCLZE_OPENCL_INCLUDE_DIR})
add_executable(ocl_plugin_app ocl_plugin_app.cpp)
target_link_libraries(ocl_plugin_app PRIVATE ${CMAKE_DL_LIBS})
target_include_directories(ocl_plugin_app SYSTEM PRIVATE ${OCLZE_OPENCL_INCLUDE_DIR})
add_executable(ze_app ze_app.cpp ../support/spirv_kernels.cpp)
target_link_libraries(ze_app PRIVATE ${OCLZE_LEVEL_ZERO_LOADER} ze_standin ${CMAKE_DL_LIBS})
target_include_directories(ze_app PRIVATE ${PROJECT_SOURCE_DIR}/include)
oclze_embed(ze_app ../support/kernels.spv)

oclze_test(run_tests LINK GTest::gtest_main SOURCES
  limits_test.cpp process_test.cpp ../layers/ocl_test.cpp ../layers/sampling_test.cpp ../layers/ze_test.cpp)
target_compile_definitions(run_tests PRIVATE
  $<TARGET_PROPERTY:command_tests,COMPILE_DEFINITIONS>
  OCL_APP="$<TARGET_FILE:ocl_app>"
  OCL_PLUGIN_APP="$<TARGET_FILE:ocl_plugin_app>"
  ZE_APP="$<TARGET_FILE:ze_app>"
  IDLE_DRIVER="$<TARGET_FILE:idle_driver>"
  OCLZE_LAYER="$<TARGET_FILE:oclze_layer>"
  PROBE_LAYER="$<TARGET_FILE:oclze_probe_layer>")
add_dependencies(run_tests command_tests idle_driver ocl_app ocl_plugin_app ze_app)
add_test(NAME run COMMAND run_tests)
