oclze_module(USES base SOURCES
  architecture.cpp eu_count.cpp flags.cpp gemm_facts.cpp names.cpp same_device.cpp selection.cpp simulated.cpp)
