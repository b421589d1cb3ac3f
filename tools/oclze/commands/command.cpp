#include "commands/command.hpp"

#include <algorithm>
#include <cstdio>

#include <fmt/core.h>

#include "base/add_once.hpp"
#include "base/settings.hpp"
#include "base/text.hpp"
#include "system/simulation.hpp"

namespace oclze::command {

CLI::Option* add_gpu_option(CLI::App& command, const std::string& name,
                            std::optional<system::SimulatedGpu>& gpu) {
  const auto choose = [&gpu](const std::string& text) {
    const auto found = system::find_simulated_gpu(text);
    if (!found) throw CLI::ValidationError(found.error().message);
    gpu = *found;
  };
  return add_text_option(
             command, name, choose,
             "Run Intel's GPU driver without hardware, as one of: " + system::simulated_gpu_names())
      ->type_name("GPU");
}

CLI::Option* add_count_option(CLI::App& command, const std::string& name,
                              std::optional<std::uint32_t>& count, const std::string& help,
                              std::uint32_t least, std::uint32_t most) {
  const auto choose = [=, &count](const std::string& text) {
    count = trim(text) == "0" ? 0 : parse_count(text);
    if (count >= least && count <= most) return;
    throw CLI::ValidationError(
        fmt::format("{} takes a whole number from {} to {}, not '{}'", name, least, most, text));
  };
  return add_text_option(command, name, choose, help)->type_name("N");
}

CLI::Option* add_output_option(CLI::App& command, const std::string& name,
                               std::optional<std::string>& path, const std::string& help) {
  const auto choose = [name, &path](const std::string& text) {
    if (text.empty()) throw CLI::ValidationError(name + " is given nothing");
    if (text.starts_with('-')) {
      throw CLI::ValidationError(
          fmt::format("{} takes a path, such as ./{} or /dev/stdout, not '{}'", name, text, text));
    }
    path = expand_home(text).value_or(text);
  };
  return add_text_option(command, name, choose, help)->type_name("FILE");
}

CLI::Option* add_interval_option(CLI::App& command, const std::string& name,
                                 std::optional<std::uint32_t>& ms, const std::string& help) {
  constexpr std::uint32_t hour = 3'600'000;
  return add_count_option(command, name, ms, help, 1, hour)->type_name("MS");
}

CLI::Option* add_list_option(CLI::App& command, const std::string& name,
                             std::vector<std::string>& items, const std::string& help) {
  const auto add = [name, &items](const std::string& list) {
    const auto given = split(to_lower(list), ", \t\r\n");
    if (given.empty()) throw CLI::ValidationError(name + " is given nothing");
    add_once(items, given);
  };
  return add_text_option(command, name, add, help)->trigger_on_parse();
}

Result<int> as_wrong_usage(const Error& error) {
  if (error.kind != ErrorKind::invalid_argument) return error;
  tell(error.message);
  return wrong_usage;
}

void print(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stdout); }

void tell(std::string_view message) {
  std::fflush(stdout);  // Keeps the order when both streams go to one place.
  std::fprintf(stderr, "oclze: %s\n", printable(message).c_str());
}

}  // namespace oclze::command
