oclze_module(USES base device SOURCES
  cache.cpp compiler.cpp entry.cpp folder.cpp key.cpp lock.cpp lookup.cpp)
