oclze_module(USES base binary system SOURCES
  addresses.cpp entry_points.cpp images.cpp objects.cpp options.cpp)
target_link_libraries(oclze_sycl PRIVATE ${OCLZE_ZSTD})
