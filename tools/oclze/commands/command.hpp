#pragma once

#include <functional>
#include <optional>
#include <string_view>

#include <CLI/CLI.hpp>

#include <oclze/result.hpp>

#include "system/simulated_gpus.hpp"

namespace oclze::command {

enum ExitCode { done = 0, failed = 1, wrong_usage = 2 };

/// What follows `--`, ending in a null pointer. It never goes through the parser, which would take
/// an argument such as "[a,b]" for a list.
using Program = char* const*;

enum class TakesProgram { never, maybe, always };

/// A subcommand: its arguments, and what it does once they are parsed.
struct Command {
  CLI::App* arguments;
  std::function<Result<int>()> run;
  TakesProgram takes_program = TakesProgram::never;
};

Command add_assemble(CLI::App& app);
Command add_cache(CLI::App& app);
Command add_devices(CLI::App& app);
Command add_doctor(CLI::App& app);
Command add_top(CLI::App& app);
Command add_sysmon(CLI::App& app);
Command add_run(CLI::App& app, Program program);
Command add_pause(CLI::App& app);
Command add_resume(CLI::App& app);
Command add_report(CLI::App& app);
Command add_replay(CLI::App& app);
Command add_tune(CLI::App& app, Program program);
Command add_log(CLI::App& app);
Command add_export(CLI::App& app);
Command add_inspect(CLI::App& app);
Command add_threads(CLI::App& app);
Command add_diff(CLI::App& app);
Command add_simulate(CLI::App& app, Program program);

/// An option whose text is passed to `take`, which may throw a CLI::ValidationError.
template <class Take>
CLI::Option* add_text_option(CLI::App& command, const std::string& name, const Take& take,
                             const std::string& help) {
  const auto take_first = [take](const CLI::results_t& given) {
    take(given.at(0));
    return true;
  };
  return command.add_option(name, CLI::callback_t(take_first), help)->type_name("TEXT");
}

/// An option or argument that names a GPU to simulate.
CLI::Option* add_gpu_option(CLI::App& command, const std::string& name,
                            std::optional<system::SimulatedGpu>& gpu);

/// An option that takes a whole number from `least` to `most`.
CLI::Option* add_count_option(CLI::App& command, const std::string& name,
                              std::optional<std::uint32_t>& count, const std::string& help,
                              std::uint32_t least = 1, std::uint32_t most = UINT32_MAX);

/// An option that names a file to write.
CLI::Option* add_output_option(CLI::App& command, const std::string& name,
                               std::optional<std::string>& path, const std::string& help);

/// An option that takes the milliseconds between samples.
CLI::Option* add_interval_option(CLI::App& command, const std::string& name,
                                 std::optional<std::uint32_t>& ms, const std::string& help);

/// An option that may be repeated, and that takes a list such as "a,b".
CLI::Option* add_list_option(CLI::App& command, const std::string& name,
                             std::vector<std::string>& items, const std::string& help);

/// Reports an invalid argument as wrong usage, and passes any other error on.
Result<int> as_wrong_usage(const Error& error);

/// Prints data on stdout.
void print(std::string_view text);
/// Prints one line for the user on stderr.
void tell(std::string_view message);

}  // namespace oclze::command
