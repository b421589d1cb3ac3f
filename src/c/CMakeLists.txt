oclze_module(USES base cache device dump ocl profile ze SOURCES
  call.cpp inputs.cpp ocl.cpp outputs.cpp profiler.cpp settings.cpp ze.cpp)
