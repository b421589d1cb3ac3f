oclze_module(USES base SOURCES
  counters.cpp folder.cpp process_file.cpp rank.cpp reader.cpp writer.cpp)
