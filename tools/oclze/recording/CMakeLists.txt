oclze_module(USES base profile trace SOURCES
  model.cpp origins.cpp row.cpp summarizer.cpp summary.cpp timeline.cpp tracks.cpp walk.cpp)
