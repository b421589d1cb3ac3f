#include "diff/diff.hpp"

#include <memory>

#include "base/error.hpp"
#include "commands/command.hpp"
#include "commands/request.hpp"

namespace oclze::command {
namespace {

struct DiffOptions {
  std::string before;
  std::string after;
  inspect::Request request;
  diff::Gates gates;
  bool assembly = false;
  bool json = false;
};

Result<int> compare(const DiffOptions& options) {
  auto found =
      OCLZE_TRY(diff::compare(options.before, options.after, options.request, options.assembly));
  const auto tripped = options.gates.check(found);
  print(options.json ? diff::diff_json(found, tripped) : diff::diff_text(found));
  for (const auto& note : found.notes) tell(note);
  for (const auto& cause : tripped) tell("failing, since " + cause);
  return tripped.empty() && !found.incomplete ? done : failed;
}

}  // namespace

Command add_diff(CLI::App& app) {
  auto options = std::make_shared<DiffOptions>();
  CLI::App* command = app.add_subcommand("diff", "Show how kernels changed between two runs");
  command->add_option("OLD", options->before, "A recording, or anything else that inspect takes")
      ->required();
  command->add_option("NEW", options->after, "The same, after the change")->required();
  const auto add_gate = [options](const std::string& text) {
    const auto added = options->gates.add(text);
    if (!added) throw CLI::ValidationError(added.error().message);
  };
  add_text_option(
      *command, "--fail-on", add_gate,
      "Exit 1 if a kernel spills more, or if one or the whole run is over PERCENT slower")
      ->trigger_on_parse()
      ->type_name("spills|time:PERCENT|total:PERCENT");
  add_request_options(*command, options->request);
  command->add_flag("--asm", options->assembly, "Also the instructions that differ");
  command->add_flag("--json", options->json, "As JSON");
  return {command, [options] { return compare(*options); }};
}

}  // namespace oclze::command
