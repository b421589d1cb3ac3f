oclze_module(USES base binary device dump names profile recording report system trace SOURCES
  archive.cpp bare_isa.cpp binary.cpp build_inputs.cpp compile.cpp disassembler.cpp dump_folder.cpp
  inspect.cpp inspection_json.cpp inspection_text.cpp isa.cpp kernel.cpp occupancy.cpp
  patch_tokens.cpp platform.cpp ptx.cpp recording.cpp selection.cpp targets.cpp zebin.cpp)
target_link_libraries(oclze_inspect PRIVATE nlohmann_json::nlohmann_json yaml-cpp)
