# These link the library's private parts, to forge entries and to come between it and the system.
oclze_test(cache_tests LINK oclze_cache rapidcheck GTest::gtest_main SOURCES
  entry_test.cpp folder_test.cpp key_test.cpp lookup_test.cpp settings_test.cpp)
add_test(NAME cache COMMAND cache_tests)
set_tests_properties(cache PROPERTIES ENVIRONMENT RC_PARAMS=seed=1)

add_executable(cache_app app.cpp ../support/spirv_kernels.cpp)
oclze_embed(cache_app ../support/kernels.spv)
target_include_directories(cache_app PRIVATE ..)
target_link_libraries(cache_app PRIVATE oclze_ocl oclze_ze ${OCLZE_OPENCL_LOADER})

oclze_test(cache_driver_tests LINK oclze_ocl oclze_ze ${OCLZE_OPENCL_LOADER} ${OCLZE_LEVEL_ZERO_LOADER}
  SOURCES ../conformance/driver.cpp ../conformance/main.cpp ocl_test.cpp race_test.cpp ze_test.cpp)
target_include_directories(cache_driver_tests PRIVATE ${PROJECT_BINARY_DIR}/modules/system)
target_compile_definitions(cache_driver_tests PRIVATE CACHE_APP="$<TARGET_FILE:cache_app>")
add_dependencies(cache_driver_tests cache_app)

# On each driver of the conformance suite, in the same environment.
get_directory_property(conformance_runs DIRECTORY ../conformance DEFINITION conformance_drivers)
foreach(driver IN LISTS conformance_runs)
  get_directory_property(environment DIRECTORY ../conformance DEFINITION ${driver}_environment)
  add_test(NAME cache.${driver} COMMAND cache_driver_tests ${driver})
  set_tests_properties(cache.${driver} PROPERTIES ENVIRONMENT "${environment}")
endforeach()
