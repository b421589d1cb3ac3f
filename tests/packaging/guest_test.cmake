# Links the static release into a shared library, in each way that a user can, and checks what that
# library exports and how large it is.

include(${CMAKE_CURRENT_LIST_DIR}/run.cmake)
set(guest ${CMAKE_CURRENT_LIST_DIR}/guest)
set(most_bytes 160000)

# `allowed` matches the symbols that the library may export beside its own.
function(check way library allowed)
  run(nm --dynamic --defined-only --just-symbols ${library})
  string(REGEX MATCHALL "[^\n]+" symbols "${output}")
  list(FILTER symbols EXCLUDE REGEX "^count_eus$")
  set(others ${symbols})
  list(FILTER others EXCLUDE REGEX "${allowed}")
  list(FILTER symbols INCLUDE REGEX "oclze|fmt|XXH")
  file(SIZE ${library} bytes)
  message(STATUS "Linked ${way}: ${bytes} bytes")
  if(symbols OR others OR bytes GREATER most_bytes OR NOT output MATCHES count_eus)
    message(SEND_ERROR "Linked ${way}, the library has ${bytes} bytes and exports:\n${output}")
  endif()
endfunction()

run(${CMAKE_COMMAND} --install ${BUILD} --prefix ${WORK}/prefix)
run(${CMAKE_COMMAND} -S ${guest} -B ${WORK}/build -G Ninja -DCMAKE_BUILD_TYPE=Release
    -DCMAKE_PREFIX_PATH=${WORK}/prefix)
run(${CMAKE_COMMAND} --build ${WORK}/build)
check("with CMake" ${WORK}/build/libmath.so "^$")
run(${WORK}/build/app)

file(GLOB_RECURSE description ${WORK}/prefix/*/oclze.pc)
run(pkg-config --cflags --libs ${description})
separate_arguments(flags UNIX_COMMAND "${output}")
set(link g++ -std=c++17 -O2 -fPIC -shared -s -Wl,--gc-sections ${guest}/math.cpp -o ${WORK}/libmath.so)
run(${link} ${flags})
check("with pkg-config" ${WORK}/libmath.so "^$")

run(cc -std=c99 -O2 -fPIC -shared -s -Wl,--gc-sections ${guest}/math.c -o ${WORK}/libmath.so ${flags} -lstdc++)
check("from C" ${WORK}/libmath.so "^$")

# Without the linker option that those two pass, the standard library's template instances remain.
run(${link} -I${WORK}/prefix/include ${BUILD}/src/liboclze.a)
check("by hand" ${WORK}/libmath.so "^_Z(Z|T[ISV])?N?K?St")
