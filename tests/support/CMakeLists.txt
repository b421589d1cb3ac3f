add_library(test_support STATIC process.cpp sandbox.cpp spirv_kernels.cpp)
oclze_embed(test_support kernels.spv)
target_include_directories(test_support PUBLIC .. ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(test_support PUBLIC GTest::gmock nlohmann_json::nlohmann_json)
target_precompile_headers(test_support PRIVATE
  <filesystem> <thread> <variant> <gmock/gmock.h> <nlohmann/json.hpp>)
