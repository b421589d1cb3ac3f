set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_FILE_NAME oclze-${PROJECT_VERSION}-${CMAKE_SYSTEM_PROCESSOR})
# The .deb has the Python package where Debian's Python looks for it.
file(CONFIGURE OUTPUT move_python.cmake @ONLY CONTENT [[
if(CPACK_GENERATOR STREQUAL DEB AND EXISTS ${CPACK_TEMPORARY_DIRECTORY}/usr/python)
  file(MAKE_DIRECTORY ${CPACK_TEMPORARY_DIRECTORY}/usr/lib/python3)
  file(RENAME ${CPACK_TEMPORARY_DIRECTORY}/usr/python ${CPACK_TEMPORARY_DIRECTORY}/usr/lib/python3/dist-packages)
endif()
]])
set(CPACK_PRE_BUILD_SCRIPTS ${PROJECT_BINARY_DIR}/move_python.cmake)
set(CPACK_PACKAGE_CONTACT "The oclze developers")
set(CPACK_PACKAGE_DESCRIPTION
  "A C++ library and a command that list and monitor devices, profile unmodified
programs and look inside their kernels, for both APIs.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# The loaders are opened at run time, and either may be missing.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "ocl-icd-libopencl1 (>= 2.3), libze1")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "intel-opencl-icd, libigc-tools, opencl-c-headers, libze-dev")
if(BUILD_SHARED_LIBS)
  file(CONFIGURE OUTPUT triggers CONTENT "activate-noawait ldconfig\n")
  set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${PROJECT_BINARY_DIR}/triggers)
endif()
include(CPack)
