oclze_module(trace USES base SOURCES counters.cpp folder.cpp process_file.cpp reader.cpp writer.cpp)
