oclze_module(USES base SOURCES
  elf.cpp frames.cpp intel.cpp nvidia.cpp scratch.cpp spirv.cpp)
