add_library(bench_workload STATIC workload.cpp)
target_link_libraries(bench_workload PUBLIC oclze::oclze Threads::Threads PRIVATE CLI11::CLI11)
target_include_directories(bench_workload PUBLIC ${PROJECT_SOURCE_DIR}/examples)

add_executable(ocl_launches ocl_launches.cpp)
target_link_libraries(ocl_launches PRIVATE bench_workload ${OCLZE_OPENCL_LOADER})

add_executable(ocl_growth ocl_growth.cpp)
target_link_libraries(ocl_growth PRIVATE bench_workload ${OCLZE_OPENCL_LOADER})

add_executable(ze_launches ze_launches.cpp ../tests/support/spirv_kernels.cpp)
target_link_libraries(ze_launches PRIVATE bench_workload ${OCLZE_LEVEL_ZERO_LOADER})
target_include_directories(ze_launches PRIVATE ../tests)
oclze_embed(ze_launches ../tests/support/kernels.spv)

add_executable(builds builds.cpp)
target_link_libraries(builds PRIVATE oclze::oclze)
target_include_directories(builds PRIVATE ${PROJECT_SOURCE_DIR}/examples)

find_library(OCLZE_CLBLAST clblast REQUIRED)
add_executable(clblast_job clblast_job.cpp)
target_link_libraries(clblast_job PRIVATE bench_workload ${OCLZE_CLBLAST} ${OCLZE_OPENCL_LOADER})

add_custom_target(bench DEPENDS oclze_command builds clblast_job ocl_growth ocl_launches ze_launches idle_driver ze_standin)
