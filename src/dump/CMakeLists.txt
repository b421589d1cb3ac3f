if(OCLZE_ENABLE_DUMP)
  oclze_module(dump USES base device SOURCES
    dump.cpp folder.cpp json.cpp manifest.cpp onednn_files.cpp)
else()
  oclze_module(dump USES base SOURCES removed.cpp)
  target_compile_definitions(oclze_dump PUBLIC OCLZE_NO_DUMP)
endif()
