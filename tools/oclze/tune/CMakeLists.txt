oclze_module(USES base binary capture names recording replay report run system trace tuning SOURCES
  candidates.cpp group_dependence.cpp hottest.cpp search.cpp source_reach.cpp tune.cpp)
