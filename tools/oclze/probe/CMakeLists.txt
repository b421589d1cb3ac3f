oclze_module(USES base device inspect ocl profile report threads SOURCES probe.cpp results.cpp)
target_link_libraries(oclze_probe PRIVATE nlohmann_json::nlohmann_json)
oclze_embed(oclze_probe probe.cl)
