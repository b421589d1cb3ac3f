oclze_module(trace USES base SOURCES folder.cpp process_file.cpp reader.cpp writer.cpp)
