oclze_test(inspect_tests LINK oclze_assemble oclze_diff GTest::gtest_main SOURCES
  command_test.cpp drivers_test.cpp formats_test.cpp host_file_test.cpp lines_test.cpp occupancy_test.cpp
  ../assemble/assemble_test.cpp ../assemble/drivers_test.cpp ../diff/code_test.cpp ../isa/analysis_test.cpp
  ../diff/diff_test.cpp ../diff/times_test.cpp)
target_compile_definitions(inspect_tests PRIVATE
  $<TARGET_PROPERTY:command_tests,COMPILE_DEFINITIONS> OCL_APP="$<TARGET_FILE:ocl_app>"
  OCL_KERNEL_APP="$<TARGET_FILE:ocl_kernel_app>" OCL_BUILDS_APP="$<TARGET_FILE:ocl_builds_app>")
add_dependencies(inspect_tests command_tests ocl_app ocl_builds_app ocl_kernel_app)
add_test(NAME inspect COMMAND inspect_tests)
