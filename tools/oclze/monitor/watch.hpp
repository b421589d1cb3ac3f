#pragma once

#include <string>
#include <vector>

#include <oclze/ze/monitor.hpp>

namespace oclze::monitor {

struct Sample {
  /// The device's position among all that were found, whether they are selected or not.
  std::size_t number = 0;
  /// The position of the device's driver among all that were found.
  std::size_t driver = 0;
  Snapshot snapshot;
};

/// The Level Zero devices that the command looks at.
class Watch {
 public:
  /// Chooses the way to start Sysman, so call it before this process has loaded any driver.
  /// `wanted` are numbers or PCI addresses, and none means all. Fails if that leaves no device.
  static Result<Watch> open(DeviceType type, const std::vector<std::string>& wanted = {});

  Result<std::vector<Sample>> sample(ze::Detail detail = ze::Detail::all);
  /// Stops sampling the device of this number.
  void drop(std::size_t number);
  /// Each note says why devices are missing.
  const std::vector<std::string>& notes() const { return notes_; }

 private:
  struct Device {
    std::size_t number;
    std::size_t driver;
    ze::Monitor monitor;
  };

  std::vector<Device> devices_;
  std::vector<std::string> notes_;
};

/// A process can try only one way to start Sysman, so the newer way is tried in a child process.
/// The user's own setting is overruled: many set it for other programs, and current GPUs refuse it.
void choose_sysman_route();

}  // namespace oclze::monitor
