#include "ze/sysman/processes.hpp"
#include <fcntl.h>

#include <algorithm>
#include <array>
#include <climits>

#include "base/descriptor.hpp"
#include "device/flags.hpp"

namespace oclze::ze::sysman {
namespace {

/// From the command line, since /proc/<pid>/exe is closed to other users.
Reading<std::string> executable_of(std::uint32_t pid) {
  const std::string path = fmt::format("/proc/{}/cmdline", pid);
  const Descriptor file = open_file(path, O_RDONLY);
  if (!file && (errno == EACCES || errno == EPERM)) return Absence::needs_permission;
  std::array<char, PATH_MAX> start{};
  if (!file || ::read(file.get(), start.data(), start.size()) <= 0) return Absence::unknown;
  return text_in(start);
}

/// Processes come and go, so a count that is asked for first may be wrong by the second call.
Result<std::vector<zes_process_state_t>> process_states(zes_device_handle_t card) {
  constexpr std::uint32_t most = 1 << 20;
  for (std::uint32_t room = 64;; room *= 4) {
    std::vector states(room, zes_process_state_t{ZES_STRUCTURE_TYPE_PROCESS_STATE});
    std::uint32_t count = room;
    const ze_result_t status = dispatch().zesDeviceProcessesGetState(card, &count, states.data());
    if (status == ZE_RESULT_ERROR_INVALID_SIZE && room < most) continue;
    OCLZE_TRY(check("zesDeviceProcessesGetState", status));
    states.resize(std::min(count, room));
    return states;
  }
}

}  // namespace

Reading<std::vector<DeviceProcess>> processes(Query& query, zes_device_handle_t card) {
  const auto states = process_states(card);
  if (!states) return query.absence(states.error());
  std::vector<DeviceProcess> found;
  for (const zes_process_state_t& state : *states) {
    if (state.processId == 0) continue;  // Old drivers do not lower the count.
    found.push_back(
        {state.processId, executable_of(state.processId), state.memSize, state.sharedSize,
         flag_names(state.engines, {"other", "compute", "3d", "media", "dma", "render"})});
  }
  std::ranges::sort(found, {}, &DeviceProcess::pid);
  return found;
}

}  // namespace oclze::ze::sysman
