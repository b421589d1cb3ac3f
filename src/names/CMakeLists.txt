oclze_module(USES base SOURCES demangle.cpp shorten.cpp)
target_link_libraries(oclze_names PRIVATE ${OCLZE_LIBIBERTY})
