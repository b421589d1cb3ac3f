include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/oclze)
configure_package_config_file(${CMAKE_CURRENT_LIST_DIR}/oclzeConfig.cmake.in oclzeConfig.cmake
  INSTALL_DESTINATION ${package_dir})
write_basic_package_version_file(oclzeConfigVersion.cmake COMPATIBILITY AnyNewerVersion)

install(TARGETS oclze EXPORT oclzeTargets)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/oclze TYPE INCLUDE)
install(EXPORT oclzeTargets NAMESPACE oclze:: DESTINATION ${package_dir})
install(FILES ${PROJECT_BINARY_DIR}/oclzeConfig.cmake ${PROJECT_BINARY_DIR}/oclzeConfigVersion.cmake
  DESTINATION ${package_dir})
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE TYPE DOC)

if(OCLZE_BUILD_TOOL)
  install(TARGETS oclze_command)
  install(TARGETS oclze_layer oclze_preload oclze_probe_layer
    LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR}/oclze)
endif()
