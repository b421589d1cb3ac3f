oclze_module(USES base device ocl ze SOURCES inventory.cpp)
