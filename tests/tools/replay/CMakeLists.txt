oclze_test(replay_tests LINK GTest::gtest_main SOURCES
  changes_test.cpp check_test.cpp refusals_test.cpp ../../layers/ocl/capture_test.cpp
  ../../layers/ze/capture_test.cpp ../../layers/ocl/changes_test.cpp ../../layers/ze/changes_test.cpp
  ../tune/tune_test.cpp)
# An emitted program loads the stand-in, so it needs that one's sanitizers.
set(c_compiler cc)
if(CMAKE_CXX_FLAGS MATCHES -fsanitize)
  set(c_compiler "${CMAKE_CXX_COMPILER} ${CMAKE_CXX_FLAGS} -x c")
endif()
target_compile_definitions(replay_tests PRIVATE
  C_COMPILER="${c_compiler}"
  $<TARGET_PROPERTY:run_tests,COMPILE_DEFINITIONS>
  OCL_CAPTURE_APP="$<TARGET_FILE:ocl_capture_app>"
  OCL_KERNEL_APP="$<TARGET_FILE:ocl_kernel_app>")
add_dependencies(replay_tests oclze_command ocl_capture_app ocl_kernel_app ze_app)
add_test(NAME replay COMMAND replay_tests --gtest_filter=-*OnIntelCpu*:Tune.*:Change*)
add_test(NAME tune COMMAND replay_tests --gtest_filter=Tune.*:Change*-*OnIntelCpu*)

# PoCL has neither SPIR-V nor USM.
if(EXISTS ${OCLZE_INTEL_CPU_PREFIX}/etc/OpenCL/vendors)
  add_test(NAME replay.intel-cpu COMMAND replay_tests --gtest_filter=*OnIntelCpu*)
  set_tests_properties(replay.intel-cpu PROPERTIES ENVIRONMENT
    "LD_LIBRARY_PATH=${PROJECT_BINARY_DIR}/tests/conformance/intel-cpu-libraries;INTEL_CPU_VENDORS=${OCLZE_INTEL_CPU_PREFIX}/etc/OpenCL/vendors")
else()
  message(STATUS "No captures on Intel's CPU runtime: see scripts/setup-intel-cpu")
endif()
