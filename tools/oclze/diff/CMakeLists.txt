oclze_module(USES base inspect profile recording report trace SOURCES
  diff.cpp diff_json.cpp diff_text.cpp gates.cpp matching.cpp timing.cpp)
target_link_libraries(oclze_diff PRIVATE nlohmann_json::nlohmann_json)
