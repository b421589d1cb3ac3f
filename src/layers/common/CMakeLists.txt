oclze_module(USES base device dump names profile trace SOURCES
  backlogs.cpp identities.cpp recorder.cpp recording_access.cpp)
