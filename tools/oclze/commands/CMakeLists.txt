oclze_module(
  USES assemble base cache capture diff doctor exports inspect inventory monitor ocl page probe recording replay report run self_check system
       threads trace tune tuning ze
  SOURCES
  assemble.cpp cache.cpp command.cpp devices.cpp diff.cpp doctor.cpp export.cpp inspect.cpp log.cpp main.cpp manual.cpp
  pause.cpp replay.cpp report.cpp run.cpp run_changes.cpp simulate.cpp sysmon.cpp threads.cpp top.cpp
  tune.cpp)
target_link_libraries(oclze_commands PRIVATE CLI11::CLI11)
