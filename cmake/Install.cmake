include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/oclze)
configure_package_config_file(${CMAKE_CURRENT_LIST_DIR}/oclzeConfig.cmake.in oclzeConfig.cmake
  INSTALL_DESTINATION ${package_dir})
write_basic_package_version_file(oclzeConfigVersion.cmake COMPATIBILITY AnyNewerVersion)

install(TARGETS oclze EXPORT oclzeTargets)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/oclze TYPE INCLUDE)
install(EXPORT oclzeTargets NAMESPACE oclze:: DESTINATION ${package_dir})
install(FILES ${PROJECT_BINARY_DIR}/oclzeConfig.cmake ${PROJECT_BINARY_DIR}/oclzeConfigVersion.cmake
  ${CMAKE_CURRENT_LIST_DIR}/Embed.cmake DESTINATION ${package_dir})
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE TYPE DOC)

# Its paths start from its own place, so that an install can be moved.
file(RELATIVE_PATH prefix_from_pkgconfig ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
file(RELATIVE_PATH includes_from_prefix ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(${CMAKE_CURRENT_LIST_DIR}/oclze.pc.in oclze.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/oclze.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(OCLZE_BUILD_TOOL)
  # The wheel has the components "command" and "python".
  install(TARGETS oclze_command COMPONENT command)
  install(TARGETS oclze_layer oclze_preload oclze_empty_layer oclze_compile
    LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR}/oclze COMPONENT command
    RUNTIME DESTINATION ${CMAKE_INSTALL_LIBDIR}/oclze COMPONENT command)
  set(OCLZE_PYTHON_DIR python CACHE STRING "Where the Python package goes, below the prefix")
  install(TARGETS oclze_python LIBRARY DESTINATION ${OCLZE_PYTHON_DIR}/oclze COMPONENT python)
  install(DIRECTORY ${PROJECT_SOURCE_DIR}/python/oclze DESTINATION ${OCLZE_PYTHON_DIR} COMPONENT python
    PATTERN __pycache__ EXCLUDE)
  if(OCLZE_PORTABLE)
    include(${CMAKE_CURRENT_LIST_DIR}/Licences.cmake)
  endif()
  install(FILES ${PROJECT_BINARY_DIR}/oclze.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES ${PROJECT_BINARY_DIR}/oclze.bash RENAME oclze
    DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
  install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md TYPE DOC)
  install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs ${PROJECT_SOURCE_DIR}/examples TYPE DOC)
endif()
