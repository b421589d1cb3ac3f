#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <span>

#include <oclze/version.hpp>

#include "base/descriptor.hpp"
#include "base/error.hpp"
#include "base/settings.hpp"
#include "base/table.hpp"
#include "base/text.hpp"
#include "commands/command.hpp"
#include "commands/manual.hpp"

namespace oclze::command {
namespace {

std::string settings_help() {
  Table table({{}, {}});
  for (const Setting& setting : setting::all) {
    table.add_row(
        {fmt::format("  {}={}", setting.name, setting.fallback), std::string(setting.help)});
  }
  return "Environment of programs that use the library or the layers, with defaults:\n" +
         table.render();
}

/// The usage line of a command that runs a program.
class ProgramUsage : public CLI::Formatter {
  std::string make_usage(const CLI::App* app, std::string name) const override {
    return fmt::format("{} -- COMMAND...\n", trim(Formatter::make_usage(app, std::move(name))));
  }
};

/// Explains a parse error. CLI11 only lists the words left over, which hides the two usual causes:
/// an unknown command, and a missing "--".
std::string explain(const CLI::App& app, std::span<const Command> commands,
                    const CLI::ParseError& error) {
  const CLI::App* chosen = &app;
  while (!chosen->get_subcommands().empty()) chosen = chosen->get_subcommands().front();
  const auto left_over = chosen->remaining();
  if (left_over.empty() || left_over.front().starts_with('-')) return error.what();
  if (!chosen->get_subcommands({}).empty())
    return fmt::format("{} has no command '{}'", chosen->get_name(), left_over.front());
  const auto command = std::ranges::find(commands, chosen, &Command::arguments);
  if (command != commands.end() && command->takes_program != TakesProgram::never)
    return fmt::format("put -- before the program '{}'", left_over.front());
  return error.what();
}

Result<int> dispatch(int argc, char** argv) {
  char** const end = argv + argc;
  char** const separator = std::find(argv, end, std::string_view("--"));
  const Program program = separator == end ? end : separator + 1;

  CLI::App app("Find devices and look into OpenCL and Level Zero kernels.", "oclze");
  app.set_version_flag("--version", fmt::format("oclze {}", version()));
  app.require_subcommand(0, 1);
  const Command commands[] = {
      add_devices(app),       add_doctor(app),       add_top(app),
      add_sysmon(app),        add_run(app, program), add_pause(app),
      add_resume(app),        add_report(app),       add_replay(app),
      add_tune(app, program), add_log(app),          add_export(app),
      add_inspect(app),       add_diff(app),         add_assemble(app),
      add_threads(app),       add_cache(app),        add_simulate(app, program)};
  for (const Command& command : commands) {
    if (command.takes_program != TakesProgram::never)
      command.arguments->formatter(std::make_shared<ProgramUsage>());
  }
  app.footer(settings_help());
  // Only the build uses these two flags, so the help leaves them out.
  const CLI::Option* wants_man_page = app.add_flag("--print-man-page")->group("");
  const CLI::Option* wants_completion = app.add_flag("--print-completion")->group("");

  try {
    app.parse(static_cast<int>(separator - argv), argv);
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& error) {
    tell(fmt::format("{} (see --help)", explain(app, commands, error)));
    return wrong_usage;
  }
  if (*wants_man_page || *wants_completion) {
    print(*wants_man_page ? man_page(app) : bash_completion(app));
    return done;
  }
  for (const Command& command : commands) {
    if (!command.arguments->parsed()) continue;
    const TakesProgram refuses = *program != nullptr ? TakesProgram::never : TakesProgram::always;
    if (command.takes_program != refuses) return command.run();
    tell(fmt::format("{} takes {} program after -- (see --help)", command.arguments->get_name(),
                     *program == nullptr ? "a" : "no"));
    return wrong_usage;
  }
  std::fputs(app.help().c_str(), stderr);
  return wrong_usage;
}

}  // namespace
}  // namespace oclze::command

int main(int argc, char** argv) {
  using namespace oclze;
  const auto closed_streams = occupy_closed_streams();
  auto status = guarded([&]() -> Result<int> {
    const int code = OCLZE_TRY(command::dispatch(argc, argv));
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
      return system_error("cannot write the output", errno);
    }
    return code;
  });
  if (status) return *status;
  for (const auto& line : split(to_string(status.error()), "\n")) command::tell(line);
  return command::failed;
}
