#include <pwd.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <fmt/core.h>

#include <oclze/version.hpp>

#include "base/table.hpp"
#include "base/text.hpp"
#include "report/json.hpp"
#include "self_check/self_check.hpp"

namespace oclze::self_check {
namespace {

std::string_view to_string(Verdict verdict) {
  return verdict == Verdict::passed   ? "passed"
         : verdict == Verdict::failed ? "failed"
                                      : "not checked";
}

utsname this_system() {
  utsname names{};
  uname(&names);
  return names;
}

/// A folder's name may have spaces, so all goes from the first path of a clause to its last slash.
std::string without_folders(std::string text) {
  for (std::size_t slash = text.find('/'); slash != std::string::npos;) {
    const std::size_t start = text.find_last_of(" \t\n", slash) + 1;
    const std::size_t end = std::min(text.find(": ", slash), text.find('\n', slash));
    text.erase(start, text.rfind('/', end) + 1 - start);
    slash = text.find('/', start);
  }
  return text;
}

/// A driver's or the system's message may name a folder, the host or the user.
std::string anonymous(const Outcome& outcome) {
  if (outcome.verdict == Verdict::passed) return outcome.detail;
  const passwd* user = getpwuid(geteuid());
  const std::string host = this_system().nodename;
  auto words = split(without_folders(outcome.detail), " \t\r\n");
  for (std::string& word : words) {
    for (const std::string& part : split(word, ".,:;'\"()[]@=")) {
      if (part == host.substr(0, host.find('.'))) word = "(host)";
      if (user != nullptr && part == user->pw_name) word = "(user)";
    }
  }
  return join(words, " ");
}

std::string system_name() {
  const utsname names = this_system();
  return fmt::format("{} {} {}", names.sysname, names.release, names.machine);
}

}  // namespace

std::string report_text(const Report& report) {
  std::string text = fmt::format("oclze {} on {}\n", version(), system_name());
  for (const auto& [device, checks] : report.devices) {
    Table table({{"Check"}, {"Result"}, {"Detail"}});
    for (const auto& [name, outcome] : checks)
      table.add_row(
          {std::string(name), std::string(to_string(outcome.verdict)), anonymous(outcome)});
    text += fmt::format("\nDevice {}: {}, through {}, driver {}{}\n{}", device.number,
                        printable(device.name), device.api == Api::opencl ? "OpenCL" : "Level Zero",
                        printable(device.driver), device.is_simulated ? ", simulated" : "",
                        table.render());
  }
  text += '\n';
  for (const std::string& note : report.notes) text += "Note: " + note + '\n';
  return text + fmt::format("{} passed, {} failed, {} not checked\n", report.count(Verdict::passed),
                            report.count(Verdict::failed), report.count(Verdict::not_checked));
}

std::string report_json(const Report& report) {
  using report::Json;
  Json devices = Json::array();
  for (const auto& [device, checks] : report.devices) {
    Json described = Json::array();
    for (const auto& [name, outcome] : checks) {
      described.push_back({{"name", report::word_or_null(to_lower(name))},
                           {"result", report::word_or_null(to_string(outcome.verdict))},
                           {"detail", anonymous(outcome)}});
    }
    devices.push_back({{"number", device.number},
                       {"api", oclze::to_string(device.api)},
                       {"name", device.name},
                       {"driver_version", device.driver},
                       {"simulated", device.is_simulated},
                       {"checks", described}});
  }
  return report::to_text({{"version", 1},
                          {"oclze", version()},
                          {"system", system_name()},
                          {"devices", devices},
                          {"notes", report.notes}});
}

}  // namespace oclze::self_check
