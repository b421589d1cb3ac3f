oclze_module(USES base SOURCES
  counters.cpp folder.cpp kept_file.cpp process_file.cpp rank.cpp reader.cpp writer.cpp)
