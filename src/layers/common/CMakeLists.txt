oclze_module(USES base dump profile trace SOURCES
  backlog.cpp recorder.cpp recording_access.cpp unwatched.cpp)
