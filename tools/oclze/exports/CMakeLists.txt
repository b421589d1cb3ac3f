oclze_module(USES base device names recording report trace SOURCES
  export.cpp json_writer.cpp perfetto_writer.cpp sqlite_writer.cpp)
target_link_libraries(oclze_exports PRIVATE nlohmann_json::nlohmann_json oclze_libsqlite3)
target_include_directories(oclze_exports SYSTEM PRIVATE ${OCLZE_PROTOZERO_INCLUDE_DIR})
oclze_embed(oclze_exports schema.sql)
