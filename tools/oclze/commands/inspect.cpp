#include "inspect/inspect.hpp"

#include <memory>

#include "base/error.hpp"
#include "commands/command.hpp"
#include "commands/request.hpp"

namespace oclze::command {
namespace {

struct InspectOptions {
  std::string path;
  inspect::Request request;
  inspect::Details details;
  bool json = false;
};

Result<int> show(const InspectOptions& options) {
  auto inspection = OCLZE_TRY(inspect::inspect(options.path, options.request));
  const auto& pattern = options.request.kernel;
  const auto selected = pattern ? inspect::select(inspection.kernels, *pattern) : Result<void>();
  if (selected) {
    const inspect::Details& details = options.details;
    if (details.lines) inspect::add_lines(inspection);
    if (!details.lines && (details.assembly || details.mix)) inspect::disassemble(inspection);
    print(options.json ? inspect::inspection_json(inspection, details)
                       : inspect::inspection_text(inspection, details));
  }
  for (const auto& note : inspection.notes) tell(note);
  OCLZE_TRY(selected);
  return inspection.incomplete ? failed : done;
}

}  // namespace

Command add_inspect(CLI::App& app) {
  auto options = std::make_shared<InspectOptions>();
  CLI::App* command =
      app.add_subcommand("inspect", "Show kernels' registers, spills, occupancy and code");
  command
      ->add_option("PATH", options->path,
                   "A recording, a dump, a binary, bare ISA, a .cl or .spv file, or a SYCL "
                   "executable or library")
      ->required();
  add_request_options(*command, options->request);
  command->add_flag("--lines", options->details.lines,
                    "Also each source line's instructions, spills, fills and live registers");
  command->add_flag("--mix", options->details.mix,
                    "Also the static instruction mix of the kernel and of each loop");
  command->add_flag("--asm", options->details.assembly, "Also the disassembly");
  command->add_flag("--json", options->json, "As JSON");
  return {command, [options] { return show(*options); }};
}

}  // namespace oclze::command
