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
  std::optional<std::string> kernel;
  bool assembly = false;
  bool json = false;
};

Result<int> show(const InspectOptions& options) {
  auto inspection = OCLZE_TRY(inspect::inspect(options.path, options.request));
  const auto selected =
      options.kernel ? inspect::select(inspection.kernels, *options.kernel) : Result<void>();
  if (selected && options.assembly) inspect::disassemble(inspection);
  if (selected) {
    print(options.json ? inspect::inspection_json(inspection, options.assembly)
                       : inspect::inspection_text(inspection, options.assembly));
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
                   "A recording, a dump, a binary, bare ISA, or a .cl or .spv file")
      ->required();
  add_request_options(*command, options->request);
  command->add_option("--kernel", options->kernel, "Only kernels of this name, which may be a glob")
      ->type_name("NAME");
  command->add_flag("--asm", options->assembly, "Also the disassembly");
  command->add_flag("--json", options->json, "As JSON");
  return {command, [options] { return show(*options); }};
}

}  // namespace oclze::command
