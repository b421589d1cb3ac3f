#include "command.hpp"

#include <algorithm>
#include <cstdio>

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
  return command
      .add_option_function<std::string>(
          name, choose,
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
  return command.add_option_function<std::string>(name, choose, help)->type_name("N");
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
    for (const std::string& item : given) {
      if (std::ranges::count(items, item) == 0) items.push_back(item);
    }
  };
  return command.add_option_function<std::string>(name, add, help)->trigger_on_parse();
}

void print(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stdout); }

void tell(std::string_view message) {
  std::fflush(stdout);  // Keeps the order when both streams go to one place.
  std::fprintf(stderr, "oclze: %s\n", printable(message).c_str());
}

}  // namespace oclze::command
