oclze_module(device USES base SOURCES
  architecture.cpp eu_count.cpp names.cpp selection.cpp simulated.cpp)
