#include <memory>

#include "base/error.hpp"
#include "commands/command.hpp"
#include "trace/folder.hpp"

namespace oclze::command {
namespace {

Command add_switch(CLI::App& app, const char* name, const char* help, bool paused) {
  auto folder = std::make_shared<std::string>();
  CLI::App* command = app.add_subcommand(name, help);
  command->add_option("DIR", *folder, "The recording")->required();
  return {command, [folder, paused]() -> Result<int> {
            OCLZE_TRY(trace::set_paused(*folder, paused));
            return done;
          }};
}

}  // namespace

Command add_pause(CLI::App& app) {
  return add_switch(app, "pause", "Stop recording a running program's commands", true);
}
Command add_resume(CLI::App& app) { return add_switch(app, "resume", "Record them again", false); }

}  // namespace oclze::command
