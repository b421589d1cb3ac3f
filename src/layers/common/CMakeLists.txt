oclze_module(USES base binary device dump names profile trace SOURCES
  allocations.cpp backlogs.cpp call_log.cpp call_meter.cpp callers.cpp calls.cpp identities.cpp ranges.cpp
  recorder.cpp recording_access.cpp)
