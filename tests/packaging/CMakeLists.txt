# Each public header must stand alone, as C++17 without exceptions.
file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/include
  ${PROJECT_SOURCE_DIR}/include/*.hpp)
foreach(header IN LISTS headers)
  file(CONFIGURE OUTPUT ${header}.cpp CONTENT "#include <${header}>\n")
  list(APPEND header_sources ${CMAKE_CURRENT_BINARY_DIR}/${header}.cpp)
endforeach()
add_library(public_headers OBJECT ${header_sources})
target_link_libraries(public_headers PRIVATE oclze::oclze)
target_compile_options(public_headers PRIVATE -fno-exceptions -fno-rtti)
set_target_properties(public_headers PROPERTIES CXX_STANDARD 17 UNITY_BUILD OFF)

# The library as OCLZE_ENABLE_DUMP=OFF makes it, from the objects that are already built.
# The archives are named as files, since their targets would bring the dump's archive along.
set(kept ze ocl threads recipe profile cache device binary base)
list(TRANSFORM kept REPLACE .+ "$<TARGET_FILE:oclze_\\0>")
oclze_test(without_dump_tests LINK ${kept} ${CMAKE_DL_LIBS} GTest::gtest_main
  SOURCES without_dump_test.cpp ${PROJECT_SOURCE_DIR}/src/dump/removed.cpp)
target_include_directories(without_dump_tests PRIVATE $<TARGET_PROPERTY:oclze_ocl,INCLUDE_DIRECTORIES>)
target_compile_definitions(without_dump_tests PRIVATE $<TARGET_PROPERTY:oclze_ocl,COMPILE_DEFINITIONS>)
add_test(NAME without_dump COMMAND without_dump_tests)

add_test(NAME install COMMAND ${CMAKE_COMMAND}
  -DBUILD=${PROJECT_BINARY_DIR} -DWORK=${CMAKE_CURRENT_BINARY_DIR}/install
  -DCOMPILER=${CMAKE_CXX_COMPILER} "-DFLAGS=${CMAKE_CXX_FLAGS}"
  -P ${CMAKE_CURRENT_SOURCE_DIR}/install_test.cmake)

add_test(NAME symbols COMMAND ${CMAKE_COMMAND}
  -DLIBRARY=$<TARGET_FILE:oclze> -DCOMMAND=$<TARGET_FILE:oclze_command> -DLAYERS=${PROJECT_BINARY_DIR}/layers
  -DHEADERS=${PROJECT_SOURCE_DIR}/include -P ${CMAKE_CURRENT_SOURCE_DIR}/symbols_test.cmake)

get_property(modules GLOBAL PROPERTY OCLZE_MODULES)
file(GENERATE OUTPUT modules.tsv CONTENT "${modules}")
add_test(NAME modules COMMAND ${OCLZE_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/modules_test.py modules.tsv)
set_tests_properties(install modules symbols PROPERTIES LABELS packaging)
