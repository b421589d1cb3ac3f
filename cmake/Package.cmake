set(CPACK_GENERATOR DEB)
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
