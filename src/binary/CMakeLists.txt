oclze_module(USES base SOURCES
  elf.cpp elf_tables.cpp frames.cpp intel.cpp nvidia.cpp scratch.cpp spirv.cpp
  spirv_module.cpp spirv_reach.cpp spirv_signature.cpp)
# As objects of their own, these stay out of a program that links only the library.
set_source_files_properties(elf_tables.cpp spirv_reach.cpp spirv_signature.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
