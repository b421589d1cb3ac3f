oclze_module(USES base SOURCES
  built_programs.cpp checked_recipe.cpp defines.cpp header_text.cpp in_parallel.cpp memory_headers.cpp)
