oclze_module(USES base device profile report system trace ze SOURCES
  counters.cpp dashboard.cpp gauges.cpp live.cpp sampler.cpp snapshot_json.cpp sysmon_details.cpp
  sysmon_summary.cpp terminal.cpp watch.cpp)
target_link_libraries(oclze_monitor PRIVATE nlohmann_json::nlohmann_json)
