#pragma once

#include <optional>

#include <oclze/profile_record.hpp>

#include "ocl/loader.hpp"

namespace oclze::ocl {

/// How many commands gather before they are polled without a wait. NVIDIA's driver takes four times
/// as long to answer before the program has waited, so polling is put off for as long as possible.
inline constexpr std::size_t commands_between_polls = 2048;

/// Says whether a command has finished. An error says why it will never have times.
Result<bool> has_finished(const Dispatch& cl, cl_event event);

/// Gives a command's times on the device's clock, or the reason that it has none. Gives nothing
/// while the command is running.
std::optional<Result<Timestamps>> read_event(const Dispatch& cl, cl_event event, bool is_intel_gpu);

}  // namespace oclze::ocl
