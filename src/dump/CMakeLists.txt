if(OCLZE_ENABLE_DUMP)
  oclze_module(USES base device SOURCES
    dump.cpp folder.cpp json.cpp manifest.cpp onednn_files.cpp)
else()
  oclze_module(USES base SOURCES removed.cpp)
endif()
