oclze_module(USES base device inventory names profile recording trace SOURCES
  cache_usage.cpp devices_json.cpp devices_text.cpp endings.cpp explanation_json.cpp explanation_text.cpp
  output_file.cpp summary_csv.cpp
  summary_json.cpp summary_pti.cpp summary_text.cpp)
target_link_libraries(oclze_report PRIVATE nlohmann_json::nlohmann_json)
