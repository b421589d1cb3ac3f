oclze_module(USES base SOURCES
  aggregator.cpp aside.cpp clock.cpp core.cpp distribution.cpp extrapolation.cpp profiler.cpp sampler.cpp
  tables.cpp tally.cpp ticks.cpp)
