oclze_module(USES base binary cache capture device dump names profile trace tuning SOURCES
  allocations.cpp backlogs.cpp call_log.cpp call_meter.cpp callers.cpp calls.cpp changes.cpp identities.cpp passed.cpp ranges.cpp
  recorder.cpp recording_access.cpp
  capture/choice.cpp capture/draft.cpp capture/job.cpp capture/live_memory.cpp capture/room.cpp)
