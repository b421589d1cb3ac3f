#include "self_check/known_work.hpp"

#include <numeric>

#include <oclze/profile_record.hpp>

#include "self_check/self_check.hpp"
#include "self_check/worker.hpp"

namespace oclze::self_check {
namespace {

Result<std::unique_ptr<Worker>> open_worker(const Device& device, ByteView binary) {
  return (device.api == Api::opencl ? open_ocl_worker : open_ze_worker)(device.position, binary);
}

Result<std::uint64_t> scale_and_compare(Worker& worker) {
  constexpr std::uint32_t factor = 3;
  std::vector<std::uint32_t> values(value_count);
  std::iota(values.begin(), values.end(), 1);
  OCLZE_TRY(worker.write(values));
  std::uint32_t product = 1;
  for (std::uint64_t i = 0; i < scale_launches; ++i, product *= factor)
    OCLZE_TRY(worker.scale(factor));
  OCLZE_TRY(worker.read(values));
  std::uint64_t wrong = 0;
  for (std::uint32_t i = 0; i < value_count; ++i) wrong += values[i] != (i + 1) * product ? 1 : 0;
  return wrong;
}

/// Doubles the work until two launches in a row are long, so that a first one's compiling does not
/// count.
Result<std::vector<Spin>> spin_until_long(Worker& worker) {
  constexpr std::uint64_t long_ns = 10'000'000;
  std::vector<Spin> spins;
  const auto spin = [&](std::uint32_t steps) -> Result<bool> {
    const std::uint64_t before = host_time_ns();
    const std::uint64_t event_ns = OCLZE_TRY(worker.spin(steps));
    spins.push_back({before, host_time_ns(), event_ns});
    return spins.back().after_ns - before >= long_ns;
  };
  std::uint32_t steps = 1 << 16;
  for (int in_a_row = 0; in_a_row < 2 && steps < 1 << 28; steps *= 2)
    in_a_row = OCLZE_TRY(spin(steps)) ? in_a_row + 1 : 0;
  for (std::size_t i = 0; i < long_spins; ++i) OCLZE_TRY(spin(steps / 2));
  return spins;
}

}  // namespace

Result<std::uint64_t> count_wrong_values(const Device& device, ByteView binary) {
  const auto worker = OCLZE_TRY(open_worker(device, binary));
  return scale_and_compare(*worker);
}

Result<std::string> do_known_work(std::size_t number) {
  const auto devices = list_devices();
  if (number >= devices.size())
    return make_error(ErrorKind::driver, "the device is no longer listed");
  const auto worker = OCLZE_TRY(open_worker(devices[number], {}));
  Account account;
  account.wrong_values = OCLZE_TRY(scale_and_compare(*worker));
  if (!devices[number].is_simulated) account.spins = OCLZE_TRY(spin_until_long(*worker));
  return nlohmann::json(account).dump() + '\n';
}

}  // namespace oclze::self_check
