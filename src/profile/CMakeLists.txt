oclze_module(profile USES base SOURCES
  aggregator.cpp clock.cpp core.cpp distribution.cpp profiler.cpp tables.cpp ticks.cpp)
