add_executable(oclze_command
  cache.cpp command.cpp devices.cpp diff.cpp doctor.cpp export.cpp inspect.cpp main.cpp manual.cpp
  pause.cpp report.cpp run.cpp simulate.cpp sysmon.cpp threads.cpp top.cpp)
target_link_libraries(oclze_command PRIVATE oclze_inspect oclze_page oclze_probe oclze_internal CLI11::CLI11)
target_precompile_headers(oclze_command PRIVATE <CLI/CLI.hpp> <fmt/format.h>)
set_target_properties(oclze_command PROPERTIES
  OUTPUT_NAME oclze RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_dependencies(oclze_command oclze_layer oclze_preload oclze_probe_layer)

# The command describes itself, so neither can fall behind it.
set(man_page ${PROJECT_BINARY_DIR}/oclze.1)
set(completion ${PROJECT_BINARY_DIR}/oclze.bash)
add_custom_command(OUTPUT ${man_page} ${completion} DEPENDS oclze_command
  COMMAND oclze_command --print-man-page > ${man_page}
  COMMAND oclze_command --print-completion > ${completion})
add_custom_target(oclze_manual ALL DEPENDS ${man_page} ${completion})
