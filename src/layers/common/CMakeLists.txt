oclze_module(USES base device dump names profile trace SOURCES
  backlog.cpp identities.cpp recorder.cpp recording_access.cpp unwatched.cpp)
