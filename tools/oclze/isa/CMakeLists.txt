oclze_module(USES base system SOURCES
  analysis.cpp flow.cpp iga.cpp listing.cpp liveness.cpp messages.cpp operation.cpp)
