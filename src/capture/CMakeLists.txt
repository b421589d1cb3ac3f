oclze_module(USES base binary SOURCES
  code_file.cpp folder.cpp launch.cpp level_zero_images.cpp manifest.cpp pointers.cpp request.cpp signature.cpp)
target_link_libraries(oclze_capture PRIVATE nlohmann_json::nlohmann_json)
target_include_directories(oclze_capture SYSTEM PUBLIC ${OCLZE_OPENCL_INCLUDE_DIR} ${OCLZE_LEVEL_ZERO_INCLUDE_DIR})
target_compile_definitions(oclze_capture PUBLIC CL_TARGET_OPENCL_VERSION=300)
