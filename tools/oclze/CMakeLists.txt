foreach(job inventory system doctor run recording report exports monitor isa sycl inspect assemble diff probe page replay tune self_check commands)
  add_subdirectory(${job})
endforeach()

add_executable(oclze_command $<TARGET_OBJECTS:oclze_commands>)
target_link_libraries(oclze_command PRIVATE oclze_commands)
if(OCLZE_PORTABLE)
  # Without the system's C++ runtime, the command also sees drivers that need a newer one.
  target_link_options(oclze_command PRIVATE -static-libstdc++ -static-libgcc LINKER:--gc-sections)
endif()
set_target_properties(oclze_command PROPERTIES
  LINKER_LANGUAGE CXX OUTPUT_NAME oclze RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_dependencies(oclze_command oclze_layer oclze_preload oclze_empty_layer)

# The command prints its own man page and completion, so they always match its options.
set(man_page ${PROJECT_BINARY_DIR}/oclze.1)
set(completion ${PROJECT_BINARY_DIR}/oclze.bash)
add_custom_command(OUTPUT ${man_page} ${completion} DEPENDS oclze_command
  COMMAND oclze_command --print-man-page > ${man_page}
  COMMAND oclze_command --print-completion > ${completion})
add_custom_target(oclze_manual ALL DEPENDS ${man_page} ${completion})
