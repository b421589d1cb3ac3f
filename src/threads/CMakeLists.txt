oclze_module(USES base device profile SOURCES buffer.cpp marks.cpp summary.cpp summary_text.cpp)
oclze_embed(oclze_threads ${PROJECT_SOURCE_DIR}/include/oclze/thread_marks.h)
