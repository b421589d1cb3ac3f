#include <linux/capability.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>

#include "ze/sysman/components.hpp"

namespace oclze::ze::sysman {
namespace {

bool may_monitor_performance() {
  __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3};
  std::array<__user_cap_data_struct, _LINUX_CAPABILITY_U32S_3> sets{};
  const auto has = [&](unsigned capability) {
    return (sets.at(capability / 32).effective >> (capability % 32) & 1) != 0;
  };
  return syscall(SYS_capget, &header, sets.data()) == 0 && (has(CAP_PERFMON) || has(CAP_SYS_ADMIN));
}

/// To a user without the capability, the kernel's drivers say that all memory is free.
Reading<std::uint64_t> free_bytes(const Reading<zes_mem_state_t>& state) {
  if (state && state->free == state->size && !may_monitor_performance())
    return Absence::needs_permission;
  return transform(state, &zes_mem_state_t::free);
}

Placed<MemoryModule> read_memory_module(Query& query, zes_mem_handle_t handle) {
  using Properties = zes_mem_properties_t;
  using State = zes_mem_state_t;
  using Traffic = zes_mem_bandwidth_t;
  const auto properties = OCLZE_SYSMAN_PROPERTIES(
      query, Properties{ZES_STRUCTURE_TYPE_MEM_PROPERTIES}, zesMemoryGetProperties, handle);
  const auto state =
      OCLZE_SYSMAN_INFO(query, State{ZES_STRUCTURE_TYPE_MEM_STATE}, zesMemoryGetState, handle);
  const auto traffic = query.detail == Detail::load
                           ? Absence::not_asked
                           : OCLZE_SYSMAN_INFO(query, Traffic(), zesMemoryGetBandwidth, handle);
  return {
      tile_of(properties),
      {.type = name_of(properties, &Properties::type,
                       {"hbm",    "ddr",    "ddr3",   "ddr4",  "ddr5",   "lpddr", "lpddr3",
                        "lpddr4", "lpddr5", "sram",   "l1",    "l3",     "grf",   "slm",
                        "gddr4",  "gddr5",  "gddr5x", "gddr6", "gddr6x", "gddr7", "lpddr5x",
                        "hbm2",   "ddr2",   "hbm2e",  "hbm3",  "hbm3e",  "hbm4",  "lpddr6"}),
       .location = name_of(properties, &Properties::location, {"system", "device"}),
       .bus_width_bits =
           unless_negative<std::uint32_t>(transform(properties, &Properties::busWidth)),
       .channels = unless_negative<std::uint32_t>(transform(properties, &Properties::numChannels)),
       .physical_bytes = unless_zero(transform(properties, &Properties::physicalSize)),
       .size_bytes = unless_zero(transform(state, &State::size)),
       .free_bytes = free_bytes(state),
       .health =
           name_of(state, &State::health, {"unknown", "ok", "degraded", "critical", "replace"}),
       .read_bytes_per_second =
           scaled(query.rate(handle, traffic, &Traffic::readCounter, 0), microseconds_a_second),
       .written_bytes_per_second =
           scaled(query.rate(handle, traffic, &Traffic::writeCounter, 1), microseconds_a_second),
       .max_bytes_per_second = unless_zero(transform(traffic, &Traffic::maxBandwidth))}};
}

}  // namespace

OnCard<MemoryModule> memory_modules(Query& query, zes_device_handle_t card) {
  return read_each(query,
                   OCLZE_SYSMAN_LIST(query, zes_mem_handle_t(), zesDeviceEnumMemoryModules, card),
                   read_memory_module);
}

}  // namespace oclze::ze::sysman
