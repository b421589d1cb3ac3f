oclze_module(USES base device doctor dump inventory monitor ocl probe profile recording report system threads trace ze SOURCES
  known_work.cpp marks.cpp ocl_worker.cpp recorded.cpp self_check.cpp sysman.cpp table.cpp ze_worker.cpp)
target_link_libraries(oclze_self_check PRIVATE nlohmann_json::nlohmann_json)
foreach(file known_work.cl known_work.spv marked.spv)
  oclze_embed(oclze_self_check ${file})
endforeach()
