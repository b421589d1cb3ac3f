oclze_module(USES base binary device dump isa names profile recipe recording report sycl system trace SOURCES
  anchors.cpp archive.cpp bare_isa.cpp binary.cpp build_inputs.cpp code_text.cpp compile.cpp disassembler.cpp
  dump_folder.cpp host_file.cpp inspect.cpp inspection_json.cpp inspection_text.cpp isa.cpp kernel.cpp
  line_table.cpp lines.cpp occupancy.cpp ocloc.cpp patch_tokens.cpp platform.cpp ptx.cpp recording.cpp selection.cpp
  source_texts.cpp targets.cpp zebin.cpp)
target_link_libraries(oclze_inspect PRIVATE nlohmann_json::nlohmann_json oclze_libyaml-cpp oclze_libdw)
