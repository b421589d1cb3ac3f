oclze_test(conformance_tests LINK oclze::oclze ${OCLZE_OPENCL_LOADER} ${OCLZE_LEVEL_ZERO_LOADER}
  SOURCES c_api_test.cpp driver.cpp main.cpp
  ocl/discovery_test.cpp ocl/dump_test.cpp ocl/kernel_test.cpp ocl/launch_test.cpp
  ocl/profiling_test.cpp ocl/program_test.cpp ocl/threads_test.cpp
  twins/build_test.cpp twins/facts_test.cpp twins/memory_test.cpp
  ze/discovery_test.cpp ze/profiling_test.cpp ze/program_test.cpp ze/threads_test.cpp)
foreach(file twins/callee.spv twins/caller.cl twins/caller.spv ../../tools/oclze/self_check/marked.spv)
  oclze_embed(conformance_tests ${file})
endforeach()
target_include_directories(conformance_tests PRIVATE ${PROJECT_BINARY_DIR}/modules/system)

function(conformance_on driver)
  add_test(NAME conformance.${driver} COMMAND conformance_tests ${driver})
  set_tests_properties(conformance.${driver} PROPERTIES ENVIRONMENT "${ARGN}")
  # For other suites that run on every driver.
  set(conformance_drivers ${conformance_drivers} ${driver} PARENT_SCOPE)
  set(${driver}_environment "${ARGN}" PARENT_SCOPE)
endfunction()

# The suite is also a program that uses much of both APIs, and must not notice being traced.
function(traced_conformance_on driver)
  add_test(NAME conformance.${driver}.traced
    COMMAND sh -c [[folder=$(mktemp -d); "$0" run -q -o "$folder" -- "$@"; status=$?; rm -r "$folder"; exit $status]]
            $<TARGET_FILE:oclze_command> $<TARGET_FILE:conformance_tests> ${driver})
  set_tests_properties(conformance.${driver}.traced PROPERTIES ENVIRONMENT "${ARGN}")
endfunction()

# Nor must it notice the program cache: neither the run that fills that, nor the one that loads from it.
function(cached_conformance_on driver)
  add_test(NAME conformance.${driver}.cached COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/twice_with_cache.sh
    $<TARGET_FILE:oclze_command> $<TARGET_FILE:conformance_tests> ${driver})
  set_tests_properties(conformance.${driver}.cached PROPERTIES ENVIRONMENT "${ARGN}")
endfunction()

# Anyone can install these, so they are required: the tests fail where they are missing.
foreach(driver pocl pocl-pair tgllp dg2 dg2-zebin-pair pvc-tiles)
  conformance_on(${driver})
endforeach()
traced_conformance_on(pocl)
traced_conformance_on(pvc-tiles)
cached_conformance_on(tgllp)

# Intel's CPU runtime needs conda's C++ library, but the loader must stay the system's.
set(OCLZE_INTEL_CPU_PREFIX ${PROJECT_SOURCE_DIR}/build/intel-cpu CACHE PATH
  "A conda prefix with intel-opencl-rt")
if(EXISTS ${OCLZE_INTEL_CPU_PREFIX}/etc/OpenCL/vendors)
  set(libraries ${CMAKE_CURRENT_BINARY_DIR}/intel-cpu-libraries)
  file(MAKE_DIRECTORY ${libraries})
  foreach(name libstdc++.so.6 libgcc_s.so.1)
    file(CREATE_LINK ${OCLZE_INTEL_CPU_PREFIX}/lib/${name} ${libraries}/${name} SYMBOLIC)
  endforeach()
  conformance_on(intel-cpu LD_LIBRARY_PATH=${libraries}
    OCL_ICD_VENDORS=${OCLZE_INTEL_CPU_PREFIX}/etc/OpenCL/vendors)
  cached_conformance_on(intel-cpu LD_LIBRARY_PATH=${libraries}
    OCL_ICD_VENDORS=${OCLZE_INTEL_CPU_PREFIX}/etc/OpenCL/vendors)
  traced_conformance_on(intel-cpu LD_LIBRARY_PATH=${libraries}
    OCL_ICD_VENDORS=${OCLZE_INTEL_CPU_PREFIX}/etc/OpenCL/vendors)
else()
  message(STATUS "No conformance run on Intel's CPU runtime: see scripts/setup-intel-cpu")
endif()

if(EXISTS /dev/nvidiactl)
  conformance_on(nvidia)
else()
  message(STATUS "No conformance run on an NVIDIA GPU: this machine has none")
endif()

file(GLOB intel_gpus /sys/bus/pci/drivers/i915/0* /sys/bus/pci/drivers/xe/0*)
if(intel_gpus)
  conformance_on(intel-gpu)
else()
  message(STATUS "No conformance run on Intel GPU hardware: this machine has none")
endif()
