oclze_module(cache USES base SOURCES
  cache.cpp compiler.cpp entry.cpp folder.cpp key.cpp lock.cpp lookup.cpp)
