#include "exports/export.hpp"

#include <memory>

#include "base/error.hpp"
#include "commands/command.hpp"

namespace oclze::command {

Command add_export(CLI::App& app) {
  struct Options {
    std::string folder;
    std::optional<std::string> output;
  };
  auto options = std::make_shared<Options>();
  CLI::App* command = app.add_subcommand(
      "export", "Write a recording as a timeline for Perfetto, or as a database");
  command->add_option("DIR", options->folder, "A recording")->required();
  add_output_option(*command, "-o,--output", options->output,
                    "The file to write: .pftrace, .sqlite, or else Trace Event JSON")
      ->required();
  return {command, [options]() -> Result<int> {
            const auto notes =
                OCLZE_TRY(exports::export_recording(options->folder, *options->output));
            for (const auto& note : notes) tell(note);
            return done;
          }};
}

}  // namespace oclze::command
