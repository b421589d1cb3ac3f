oclze_module(binary USES base SOURCES elf.cpp intel.cpp nvidia.cpp)
