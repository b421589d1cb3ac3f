if(OCLZE_ENABLE_DUMP)
  oclze_module(dump USES base device SOURCES
    dump.cpp folder.cpp json.cpp manifest.cpp onednn_files.cpp)
else()
  oclze_module(dump USES base SOURCES removed.cpp)
endif()
