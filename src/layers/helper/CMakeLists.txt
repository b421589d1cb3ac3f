oclze_module(USES base SOURCES request.cpp spawn.cpp)
