oclze_module(USES base capture SOURCES file.cpp replacement.cpp)
target_link_libraries(oclze_tuning PRIVATE nlohmann_json::nlohmann_json)
