#include "command.hpp"

#include <cstdio>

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

void print(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stdout); }

void tell(std::string_view message) {
  std::fflush(stdout);  // Keeps the order when both streams go to one place.
  std::fprintf(stderr, "oclze: %s\n", printable(message).c_str());
}

}  // namespace oclze::command
