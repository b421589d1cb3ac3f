#include "commands/manual.hpp"

#include <fmt/format.h>

#include <oclze/version.hpp>

#include "base/settings.hpp"
#include "base/text.hpp"
#include "system/simulation.hpp"

namespace oclze::command {
namespace {

std::vector<const CLI::App*> subcommands_of(const CLI::App& app) {
  return app.get_subcommands([](const CLI::App* /*each*/) { return true; });
}

std::vector<const CLI::Option*> options_of(const CLI::App& app) {
  return app.get_options([](const CLI::Option* option) { return !option->get_group().empty(); });
}

std::vector<std::string> flags_of(const CLI::Option& option) {
  std::vector<std::string> flags;
  for (const auto& name : option.get_snames()) flags.push_back('-' + name);
  for (const auto& name : option.get_lnames()) flags.push_back("--" + name);
  return flags;
}

/// Gives the name of an option's value, without what CLI11 adds about its validator.
std::string value_name_of(const CLI::Option& option) {
  const std::string name = option.get_type_name();
  return option.get_expected_max() == 0 ? "" : name.substr(0, name.find(':'));
}

std::string roff(std::string_view text) {
  std::string escaped = "\\&";
  for (const char c : text) escaped += c == '-' ? "\\-" : c == '\\' ? "\\e" : std::string{c};
  return escaped;
}

std::string man_sections(const CLI::App& parent, const std::string& path) {
  std::string text;
  for (const CLI::App* command : subcommands_of(parent)) {
    const std::string name = fmt::format("{} {}", path, command->get_name());
    text += fmt::format(".SS \"{}\"\n{}.\n", name, roff(command->get_description()));
    for (const CLI::Option* option : options_of(*command)) {
      if (option == command->get_help_ptr()) continue;
      const std::string usage =
          option->get_positional()
              ? option->get_name()
              : fmt::format("{} {}", join(flags_of(*option), ", "), value_name_of(*option));
      text +=
          fmt::format(".TP\n.B \"{}\"\n{}.\n", roff(trim(usage)), roff(option->get_description()));
    }
    text += man_sections(*command, name);
  }
  return text;
}

/// Gives the branches of a bash `case` over "<subcommand> <previous word>".
std::string completion_cases(const CLI::App& command, const std::string& name) {
  std::string cases;
  std::vector<std::string> words;
  for (const CLI::App* below : subcommands_of(command)) words.push_back(below->get_name());
  for (const CLI::Option* option : options_of(command)) {
    const std::string value = value_name_of(*option);
    const std::string type = option->get_type_name();
    const std::size_t brace = type.find('{');
    const auto values = value == "GPU"               ? split(system::simulated_gpu_names(), ", ")
                        : brace != std::string::npos ? split(type.substr(brace), "{,}")
                                                     : std::vector<std::string>();
    if (option->get_positional()) words.insert(words.begin(), values.begin(), values.end());
    for (const std::string& flag : flags_of(*option)) {
      words.push_back(flag);
      if (!value.empty())
        cases += fmt::format("    '{} {}') words='{}' ;;\n", name, flag, join(values, " "));
    }
  }
  return cases + fmt::format("    '{} '*) words='{}' ;;\n", name, join(words, " "));
}

}  // namespace

std::string man_page(const CLI::App& app) {
  std::string settings;
  for (const Setting& each : setting::all) {
    settings += fmt::format(".TP\n.B \"{}\"\n{}\n",
                            roff(fmt::format("{}={}", each.name, each.fallback)), roff(each.help));
  }
  return fmt::format(R"(.TH OCLZE 1 "" "oclze {}"
.SH NAME
oclze \- find devices and look into OpenCL and Level Zero kernels
.SH SYNOPSIS
.B oclze
.I command
.RI [ option ...]
.RI [\-\- " program " [ argument ...]]
.SH DESCRIPTION
Data goes to stdout, and everything else to stderr.
Every command takes \-\-help.
The full manual is installed in share/doc/oclze.
.SH COMMANDS
{}.SH ENVIRONMENT
These apply to programs that use the library or the layers, and are shown with their defaults.
{}.SH EXIT STATUS
0 when done, 1 on failure or a tripped gate, and 2 for wrong usage.
Commands that run a program end as it does.
)",
                     version(), man_sections(app, "oclze"), settings);
}

std::string bash_completion(const CLI::App& app) {
  std::string cases;
  for (const CLI::App* command : subcommands_of(app))
    cases += completion_cases(*command, command->get_name());
  return fmt::format(
      R"script(# Completion for oclze. Where it offers nothing, bash offers file names.
_oclze() {{
  local current=${{COMP_WORDS[COMP_CWORD]}} before=${{COMP_WORDS[COMP_CWORD - 1]}} subcommand= words= i
  for ((i = 1; i < COMP_CWORD; ++i)); do
    [[ ${{COMP_WORDS[i]}} == -- ]] || continue
    ((i + 1 < COMP_CWORD)) || mapfile -t COMPREPLY < <(compgen -c -- "$current")
    return 0
  done
  ((COMP_CWORD == 1)) || subcommand=${{COMP_WORDS[1]}}
  case "$subcommand $before" in
{}{}  esac
  [[ $current == -* ]] || words=${{words%%-h --help*}}
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}}
complete -o default -F _oclze oclze
)script",
      cases, completion_cases(app, ""));
}

}  // namespace oclze::command
