oclze_test(monitor_tests LINK oclze_monitor ze_standin GTest::gtest_main SOURCES
  recording_test.cpp sysmon_test.cpp terminal_test.cpp top_test.cpp ../../ze/sysman/monitor_test.cpp)
target_compile_definitions(monitor_tests PRIVATE
  OCLZE_COMMAND="$<TARGET_FILE:oclze_command>"
  OCL_STANDIN_PATH="$<TARGET_FILE:ocl_standin>" ZE_APP="$<TARGET_FILE:ze_app>")
add_dependencies(monitor_tests oclze_command ze_app)

# A test named OnZesInit_... needs that route.
add_test(NAME monitor.legacy COMMAND monitor_tests --gtest_filter=-*.OnZesInit_*)
set_tests_properties(monitor.legacy PROPERTIES ENVIRONMENT ZE_STANDIN_SYSMAN=legacy)

if(EXISTS ${OCLZE_NEW_LOADER_DIR}/libze_loader.so.1)
  add_test(NAME monitor.new_loader.legacy COMMAND monitor_tests --gtest_filter=-*.OnZesInit_*)
  add_test(NAME monitor.new_loader.init COMMAND monitor_tests)
  foreach(route legacy init)
    set_tests_properties(monitor.new_loader.${route} PROPERTIES
      ENVIRONMENT "LD_LIBRARY_PATH=${OCLZE_NEW_LOADER_DIR};ZE_STANDIN_SYSMAN=${route}")
  endforeach()
  # A host that sets ZES_ENABLE_SYSMAN=1, on a driver that no longer takes it.
  add_test(NAME monitor.new_loader.init_despite_variable COMMAND monitor_tests --gtest_filter=Sysman.*)
  set_tests_properties(monitor.new_loader.init_despite_variable PROPERTIES
    ENVIRONMENT "LD_LIBRARY_PATH=${OCLZE_NEW_LOADER_DIR};ZE_STANDIN_SYSMAN=init;HOST_ENABLES_SYSMAN=1")
endif()
