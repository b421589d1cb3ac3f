#pragma once

#include "report/json.hpp"
#include "self_check/checks.hpp"

/// The program that the self-check records. It keeps its own account, to check the recording by.
namespace oclze::self_check {

inline constexpr std::uint64_t scale_launches = 20;
/// The last launches of "spin" are long enough for the host to time.
inline constexpr std::size_t long_spins = 8;

struct Spin {
  /// The host's clock before the launch, and after the wait.
  std::uint64_t before_ns = 0;
  std::uint64_t after_ns = 0;
  std::uint64_t event_ns = 0;
};

struct Account {
  std::uint64_t wrong_values = 0;
  std::vector<Spin> spins;
};

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Spin, before_ns, after_ns, event_ns)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Account, wrong_values, spins)

/// Runs the kernel "scale" on known values, and counts those that come out wrong.
Result<std::uint64_t> count_wrong_values(const Device& device, ByteView binary);

}  // namespace oclze::self_check
