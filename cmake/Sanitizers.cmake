# Clang leaves a sanitizer's runtime to the program, so a library that uses one has undefined symbols.
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=")
  set(OCLZE_SANITIZED ON)
else()
  set(OCLZE_NO_UNDEFINED LINKER:--no-undefined)
endif()
