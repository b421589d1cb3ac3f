#include "inspect/diff.hpp"

#include <memory>

#include "base/error.hpp"
#include "command.hpp"
#include "request.hpp"

namespace oclze::command {
namespace {

struct DiffOptions {
  std::string before;
  std::string after;
  inspect::Request request;
  inspect::Gates gates;
  bool json = false;
};

Result<int> compare(const DiffOptions& options) {
  auto diff = OCLZE_TRY(inspect::diff(options.before, options.after, options.request));
  const auto tripped = options.gates.check(diff);
  print(options.json ? inspect::diff_json(diff, tripped) : inspect::diff_text(diff));
  for (const auto& note : diff.notes) tell(note);
  for (const auto& cause : tripped) tell("failing, since " + cause);
  return tripped.empty() && !diff.incomplete ? done : failed;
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
  command
      ->add_option_function<std::string>(
          "--fail-on", add_gate, "Exit 1 if a kernel spills more, or is over PERCENT slower")
      ->trigger_on_parse()
      ->type_name("spills|time:PERCENT");
  add_request_options(*command, options->request);
  command->add_flag("--json", options->json, "As JSON");
  return {command, [options] { return compare(*options); }};
}

}  // namespace oclze::command
