#include <memory>

#include "base/error.hpp"
#include "base/text.hpp"
#include "base/units.hpp"
#include "commands/command.hpp"
#include "recording/call_log.hpp"

namespace oclze::command {
namespace {

std::string line_for(const recording::LoggedCall& logged) {
  constexpr std::uint64_t million = 1'000'000;
  const std::uint64_t us = logged.start_ns / 1000;
  const trace::Process& process = *logged.process;
  const std::string outcome =
      logged.duration_ns
          ? fmt::format("= {} [{}]", printable(logged.result), format_duration(*logged.duration_ns))
          : "has not returned";
  return fmt::format("{}.{:06} {}{}/{} {} {}\n", us / million, us % million,
                     process.rank ? fmt::format("rank{}:", *process.rank) : "", process.pid,
                     logged.thread, printable(logged.call), outcome);
}

Result<int> show_log(const std::string& folder) {
  const auto opened = OCLZE_TRY(trace::open_recording(folder));
  bool has_calls = false;
  const trace::Notes notes =
      recording::read_call_log(opened, [&](const recording::LoggedCall& logged) {
        has_calls = true;
        print(line_for(logged));
      });
  for (const std::string& note : notes.texts) tell(note);
  if (has_calls) return done;
  return make_error(ErrorKind::invalid_argument,
                    "{} has no call log; record with 'oclze run --log-calls'", folder);
}

}  // namespace

Command add_log(CLI::App& app) {
  auto folder = std::make_shared<std::string>();
  CLI::App* command = app.add_subcommand("log", "Show each call with its arguments and its status");
  command->add_option("DIR", *folder, "A recording from 'oclze run --log-calls'")->required();
  return {command, [folder] { return show_log(*folder); }};
}

}  // namespace oclze::command
