oclze_module(USES base SOURCES
  elf.cpp frames.cpp intel.cpp nvidia.cpp scratch.cpp spirv.cpp
  spirv_module.cpp spirv_reach.cpp spirv_signature.cpp)
