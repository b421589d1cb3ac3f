oclze_test(command_tests LINK GTest::gtest_main SOURCES
  cache_test.cpp
  devices_test.cpp doctor_test.cpp examples_test.cpp manual_test.cpp self_check_test.cpp threads_test.cpp usage_test.cpp)
target_include_directories(command_tests PRIVATE ${PROJECT_BINARY_DIR}/modules/base)
target_compile_definitions(command_tests PRIVATE
  OCLZE_COMMAND="$<TARGET_FILE:oclze_command>"
  OCLZE_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  MINIMATH="$<TARGET_FILE:minimath>"
  MINIMATH_CHECK="$<TARGET_FILE:minimath_check>"
  OCL_LAUNCH="$<TARGET_FILE:ocl_launch>"
  OCL_THREADS="$<TARGET_FILE:ocl_threads>"
  OCL_STANDIN_PATH="$<TARGET_FILE:ocl_standin>"
  ZE_LAUNCH="$<TARGET_FILE:ze_launch>"
  ZE_STANDIN_PATH="$<TARGET_FILE:ze_standin>"
  LAYERLESS_LOADER_DIR="$<TARGET_FILE_DIR:layerless_loader>"
  LYING_LAYER="$<TARGET_FILE:lying_layer>"
  CRASHING_LIBRARY="$<TARGET_FILE:crashing_library>")
add_dependencies(command_tests
  oclze_command minimath_check ocl_launch ocl_threads ze_launch ocl_standin ze_standin layerless_loader crashing_library
  lying_layer)
add_test(NAME command COMMAND command_tests)
