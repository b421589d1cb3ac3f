oclze_module(USES base inspect isa names profile recording report system trace SOURCES
  code.cpp diff.cpp diff_json.cpp diff_text.cpp durations.cpp faults.cpp gates.cpp matching.cpp timing.cpp)
target_link_libraries(oclze_diff PRIVATE nlohmann_json::nlohmann_json)
