oclze_module(USES base SOURCES
  elf.cpp intel.cpp nvidia.cpp spirv.cpp)
