oclze_module(report USES base inventory SOURCES devices_json.cpp devices_text.cpp)
target_link_libraries(oclze_report PRIVATE nlohmann_json::nlohmann_json)
