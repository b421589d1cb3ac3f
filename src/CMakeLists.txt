set(library_modules base binary cache device dump profile recipe threads ocl ze c)
foreach(module IN LISTS library_modules)
  add_subdirectory(${module})
  list(APPEND library_objects $<TARGET_OBJECTS:oclze_${module}>)
endforeach()

add_library(oclze ${library_objects})
add_library(oclze::oclze ALIAS oclze)
target_compile_features(oclze PUBLIC cxx_std_17)
target_include_directories(oclze PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_include_directories(oclze SYSTEM PUBLIC
  $<BUILD_INTERFACE:${OCLZE_OPENCL_INCLUDE_DIR}> $<BUILD_INTERFACE:${OCLZE_LEVEL_ZERO_INCLUDE_DIR}>)
target_link_libraries(oclze PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
target_link_options(oclze PRIVATE
  LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map ${OCLZE_NO_UNDEFINED})
if(NOT BUILD_SHARED_LIBS)
  # Hidden visibility does not cover the standard library's template instances in the archive.
  target_link_options(oclze INTERFACE LINKER:--exclude-libs,liboclze.a)
  target_link_libraries(oclze INTERFACE "$<$<LINK_LANGUAGE:C>:stdc++;m>")
endif()
# A minor release may add members to a structure, so programs are built again for it.
set_target_properties(oclze PROPERTIES
  LINKER_LANGUAGE CXX VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

if(OCLZE_BUILD_TOOL)
  add_subdirectory(names)
  add_subdirectory(trace)
  add_subdirectory(capture)
  add_subdirectory(tuning)
  add_subdirectory(layers)
endif()
