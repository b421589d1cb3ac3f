# Writes a recording with known times, and names that look like markup.
add_executable(make_recording make_recording.cpp)
target_include_directories(make_recording PRIVATE ../..)
target_link_libraries(make_recording PRIVATE oclze_profile oclze_trace)

add_test(NAME page COMMAND ${OCLZE_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/browser_test.py)
set_tests_properties(page PROPERTIES ENVIRONMENT
  "OCLZE=$<TARGET_FILE:oclze_command>;MAKE_RECORDING=$<TARGET_FILE:make_recording>;OCL_THREADS=$<TARGET_FILE:ocl_threads>")
