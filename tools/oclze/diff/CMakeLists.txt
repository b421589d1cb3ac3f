oclze_module(USES base inspect names profile recording report trace SOURCES
  diff.cpp diff_json.cpp diff_text.cpp durations.cpp faults.cpp gates.cpp matching.cpp timing.cpp)
target_link_libraries(oclze_diff PRIVATE nlohmann_json::nlohmann_json)
