#pragma once

#include <optional>

#include "self_check/checks.hpp"

/// Runs known work on each device, and checks what oclze says about it against other witnesses.
namespace oclze::self_check {

struct CheckedDevice {
  Device device;
  /// Has each check's name and outcome.
  std::vector<std::pair<std::string_view, Outcome>> checks;
};

struct Report {
  std::vector<CheckedDevice> devices;
  std::vector<std::string> notes;

  std::size_t count(Verdict verdict) const;
};

/// Checks one device of 'oclze devices', or all. Call it before this process has loaded any driver.
Result<Report> run(std::optional<std::size_t> number);

/// Neither has a host's name, a user's, or a folder.
std::string report_text(const Report& report);
std::string report_json(const Report& report);

// These two load the drivers.
std::vector<Device> list_devices();
/// Is the program that `run` records. Gives what it is to print.
Result<std::string> do_known_work(std::size_t number);

}  // namespace oclze::self_check
