# The library needs only headers: it opens the loaders at run time, and compiles fmt and xxHash in,
# so that it adds no shared library to its host.
find_package(Threads REQUIRED)
find_package(fmt 9 REQUIRED)
find_path(OCLZE_OPENCL_INCLUDE_DIR CL/cl_icd.h REQUIRED)
find_path(OCLZE_LEVEL_ZERO_INCLUDE_DIR level_zero/ze_api.h REQUIRED)
find_path(OCLZE_XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

if(OCLZE_BUILD_TOOL)
  find_package(CLI11 2.1 REQUIRED)
  find_package(nlohmann_json 3.10 REQUIRED)
  find_package(yaml-cpp REQUIRED)
  find_package(SQLite3 REQUIRED)
  find_path(OCLZE_PROTOZERO_INCLUDE_DIR protozero/pbf_writer.hpp REQUIRED)
  # The C++ runtime's own demangler refuses names of over 1,024 characters.
  find_library(OCLZE_LIBIBERTY iberty REQUIRED)
  find_library(OCLZE_LIBDW dw REQUIRED)
  find_library(OCLZE_LIBELF elf REQUIRED)
  find_library(OCLZE_ZSTD zstd REQUIRED)
endif()

# The examples and tests call the APIs themselves, as the library's users do.
if(OCLZE_BUILD_EXAMPLES OR OCLZE_BUILD_TESTS OR OCLZE_BUILD_BENCHMARKS)
  find_library(OCLZE_OPENCL_LOADER OpenCL REQUIRED)
  find_library(OCLZE_LEVEL_ZERO_LOADER ze_loader REQUIRED)
endif()
