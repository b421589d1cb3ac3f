oclze_module(USES base SOURCES
  chunk.cpp counters.cpp event_codec.cpp file_service.cpp folder.cpp kept_file.cpp ledger.cpp mapping.cpp
  process_file.cpp rank.cpp reader.cpp records.cpp records_v1.cpp sealer.cpp stream.cpp tallies.cpp
  writer.cpp)
