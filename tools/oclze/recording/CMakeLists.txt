oclze_module(USES base capture names profile trace SOURCES
  call_log.cpp captures.cpp catalogue.cpp costly_shapes.cpp labels.cpp model.cpp open_row.cpp
  origins.cpp row.cpp spool.cpp summarizer.cpp summary.cpp timeline.cpp tracks.cpp walk.cpp
  explain/changes.cpp explain/failures.cpp explain/findings.cpp explain/habits.cpp explain/memory.cpp explain/metrics.cpp
  explain/ranges.cpp explain/wall_builder.cpp explain/wall_sweep.cpp)
