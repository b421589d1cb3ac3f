oclze_module(USES base layers/helper ocl SOURCES main.cpp)
