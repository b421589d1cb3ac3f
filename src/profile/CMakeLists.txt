oclze_module(USES base SOURCES
  aside.cpp backlog.cpp backlog_set.cpp clock.cpp core.cpp distribution.cpp extrapolation.cpp
  findings.cpp named_range.cpp profiler.cpp sampler.cpp shard.cpp tables.cpp tally.cpp ticks.cpp)
