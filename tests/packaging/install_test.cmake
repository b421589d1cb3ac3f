# Installs the build, moves the install, and uses both the library and the command from there.

include(${CMAKE_CURRENT_LIST_DIR}/run.cmake)

function(expect pattern)
  if(NOT output MATCHES "${pattern}")
    message(FATAL_ERROR "Expected '${pattern}' in:\n${output}")
  endif()
endfunction()

set(ENV{OCL_ICD_VENDORS} pocl.icd)
file(REMOVE_RECURSE ${WORK})
run(${CMAKE_COMMAND} --install ${BUILD} --prefix ${WORK}/first)
file(RENAME ${WORK}/first "${WORK}/moved install")

run(${CMAKE_COMMAND} -S ${CMAKE_CURRENT_LIST_DIR}/consumer -B ${WORK}/consumer -G Ninja
    "-DCMAKE_PREFIX_PATH=${WORK}/moved install" -DCMAKE_CXX_COMPILER=${COMPILER} -DCMAKE_CXX_FLAGS=${FLAGS})
run(${CMAKE_COMMAND} --build ${WORK}/consumer)
run(${WORK}/consumer/consumer)
expect("Portable Computing Language")

file(GLOB_RECURSE description "${WORK}/moved install/*/oclze.pc")
cmake_path(GET description PARENT_PATH folder)
set(ENV{PKG_CONFIG_PATH} "${folder}")
run(pkg-config --cflags --libs oclze)
separate_arguments(flags UNIX_COMMAND "${FLAGS} ${output}")
run(${COMPILER} -std=c++17 ${CMAKE_CURRENT_LIST_DIR}/consumer/main.cpp ${flags} "-Wl,-rpath,${folder}/.." -o ${WORK}/by-pkg-config)
run(${WORK}/by-pkg-config)
expect("Portable Computing Language")

run(pkg-config --static --cflags --libs oclze)
separate_arguments(flags UNIX_COMMAND "${output}")
run(cc -std=c99 -pedantic -Wall -Wextra -Werror ${CMAKE_CURRENT_LIST_DIR}/consumer/count_eus.c ${flags}
    "-Wl,-rpath,${folder}/.." -o ${WORK}/count-eus)
run("${WORK}/moved install/bin/oclze" simulate tgllp -- ${WORK}/count-eus)
expect("96 and 96 EUs")

run("${WORK}/moved install/bin/oclze" doctor)
expect("honours OPENCL_LAYERS")

run("${WORK}/moved install/bin/oclze" run --quiet -o ${WORK}/recording -- ${BUILD}/examples/ocl_launch)
run("${WORK}/moved install/bin/oclze" report ${WORK}/recording --csv)
expect("kernel,saxpy,20,20,")
