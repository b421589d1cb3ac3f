add_executable(fuzzer code_fuzzers.cpp fuzzer.cpp)
target_link_libraries(fuzzer PRIVATE oclze_assemble oclze_exports oclze_inspect oclze_cache oclze_replay oclze_tune)
target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
target_compile_definitions(fuzzer PRIVATE SAMPLES="${PROJECT_SOURCE_DIR}/tests/formats/1")
