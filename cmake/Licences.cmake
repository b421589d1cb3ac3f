# Installs the licences of the code that a portable build links in, from Debian's packages of it.
set(folder ${CMAKE_INSTALL_DOCDIR}/licences)
string(REGEX MATCH "^[0-9]+" gcc ${CMAKE_CXX_COMPILER_VERSION})
foreach(package libcli11-dev libdw-dev libelf-dev libfmt-dev libiberty-dev libprotozero-dev libsqlite3-dev
        libstdc++-${gcc}-dev libxxhash-dev libyaml-cpp-dev libzstd-dev nlohmann-json3-dev opencl-c-headers libze-dev)
  file(REAL_PATH /usr/share/doc/${package}/copyright licence)
  string(REGEX REPLACE "(-[0-9]+)?-dev$" "" name ${package})
  if(EXISTS ${licence})
    install(FILES ${licence} RENAME ${name}.txt DESTINATION ${folder} COMPONENT command)
  else()
    message(WARNING "There is no licence of ${name} at ${licence}. Add it before you pass this build on.")
  endif()
endforeach()
# Those files refer to these texts.
foreach(name Apache-2.0 GPL-2 GPL-3 LGPL-2 LGPL-2.1 LGPL-3)
  install(FILES /usr/share/common-licenses/${name} RENAME ${name}.txt DESTINATION ${folder} COMPONENT command OPTIONAL)
endforeach()
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE RENAME oclze.txt DESTINATION ${folder} COMPONENT command)
