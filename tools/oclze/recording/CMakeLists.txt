oclze_module(USES base names profile trace SOURCES
  catalogue.cpp costly_shapes.cpp labels.cpp model.cpp open_row.cpp
  origins.cpp row.cpp summarizer.cpp summary.cpp timeline.cpp tracks.cpp walk.cpp)
