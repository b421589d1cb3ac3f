oclze_module(USES base binary device inspect isa SOURCES
  asm_file.cpp assemble.cpp checks.cpp elf_writer.cpp patch_token_writer.cpp placement.cpp zebin_writer.cpp)
target_link_libraries(oclze_assemble PRIVATE oclze_libyaml-cpp)
