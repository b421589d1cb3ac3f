oclze_module(USES base binary system SOURCES
  addresses.cpp images.cpp modules.cpp objects.cpp options.cpp)
target_link_libraries(oclze_sycl PRIVATE oclze_libzstd)
