#include "commands/run_changes.hpp"

#include "base/settings.hpp"
#include "base/text.hpp"
#include "capture/request.hpp"
#include "recording/explain/explanation.hpp"
#include "tuning/file.hpp"
#include "tuning/replacement.hpp"

namespace oclze::command {
namespace {

void add_capture(CLI::App& command, std::vector<std::string>& requests) {
  const auto add = [&requests](const std::string& text) {
    const auto parsed = capture::parse_requests(text);
    if (!parsed) throw CLI::ValidationError("--capture: " + parsed.error().message);
    if (parsed->empty()) throw CLI::ValidationError("--capture is given nothing");
    requests.push_back(text);
  };
  add_text_option(command, "--capture", add,
                  "Capture launch N of each kernel that matches, for 'oclze replay'; 1 by default")
      ->trigger_on_parse()
      ->type_name("GLOB[@N]");
}

void add_apply(CLI::App& command, std::optional<std::string>& file) {
  const auto choose = [&file](const std::string& text) {
    const fs::path path = expand_home(text).value_or(text);
    const auto entries = tuning::read_entries(path);
    if (!entries) throw CLI::ValidationError("--apply: " + entries.error().message);
    if (!entries->empty()) file = fs::absolute(path);
  };
  add_text_option(command, "--apply", choose, "Apply a tuning file, as 'oclze tune' writes it")
      ->type_name("FILE");
}

void add_replace(CLI::App& command, std::vector<std::string>& replacements) {
  const auto add = [&replacements](const std::string& text) {
    const auto replacement = tuning::read_replacement(text);
    if (!replacement) throw CLI::ValidationError("--replace: " + replacement.error().message);
    replacements.push_back(fmt::format("{}={}", replacement->kernel, replacement->file.native()));
    if (contains(replacements.back(), ";"))
      throw CLI::ValidationError("--replace cannot take the semicolon in " + replacements.back());
  };
  add_text_option(command, "--replace", add,
                  "Launch this source, SPIR-V or binary in the place of a kernel")
      ->trigger_on_parse()
      ->type_name("KERNEL=FILE");
}

}  // namespace

void add_change_options(CLI::App& command, run::Choices& choices) {
  add_capture(command, choices.captures);
  add_apply(command, choices.tuning_file);
  add_replace(command, choices.replacements);
  add_text_option(
      command, "--add-options",
      [&choices](const std::string& text) { choices.added_options.push_back(text); },
      "Add these options to every build")
      ->trigger_on_parse();
  command.add_flag("--cache", choices.cache,
                   "Keep built programs on disk, and reuse them in later runs");
}

bool tell_of_shortfalls(const recording::Summary& summary, const run::Choices& choices,
                        bool has_no_table) {
  for (const recording::Captured& each : summary.captures) {
    for (const std::string& part : each.missing) {
      if (has_no_table)
        tell(fmt::format("{} could not hold {}", fs::proximate(each.folder).native(), part));
    }
  }
  const auto& changes = summary.explanation->changes;
  if (changes.empty() && choices.changes_kernels())
    tell("nothing was changed, since the program used neither API");
  bool has_failed = changes.empty() && !choices.replacements.empty();
  for (const recording::ChangeTotals& each : changes) {
    const std::string subject = each.kernel.empty()
                                    ? each.description
                                    : fmt::format("{}, {}", each.kernel, each.description);
    if (each.left_out && each.applied == 0 && has_no_table)
      tell(fmt::format("left out: {}: {}", subject, *each.left_out));
    if (each.failure)
      std::ranges::for_each(split(fmt::format("failed: {}: {}", subject, *each.failure), "\n"),
                            tell);
    has_failed = has_failed || each.failure;
  }
  return !has_failed;
}

}  // namespace oclze::command
