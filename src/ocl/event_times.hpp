#pragma once

#include <optional>

#include <oclze/profile_record.hpp>

#include "ocl/loader.hpp"

namespace oclze::ocl {

/// How many commands to gather before asking about them unbidden. NVIDIA's driver takes four times
/// as long to answer before the program has waited, so it pays to give the program time to.
inline constexpr std::size_t commands_between_polls = 2048;

/// Whether a command is over. An error says why it will never have times.
Result<bool> has_finished(const Dispatch& cl, cl_event event);

/// The times of a command that is over, on the device's clock.
Result<Timestamps> device_times(const Dispatch& cl, cl_event event);

/// Both of those in one. Empty while the command is running.
std::optional<Result<Timestamps>> times_if_over(const Dispatch& cl, cl_event event);

/// The shortest way to the usual outcome: only a command that is over has an end, so it saves
/// asking for the state. If it says false, `times_if_over` tells why.
///
/// Not for an Intel GPU: its newest driver waits here for a command that is running, and the others
/// give times for one that has failed.
bool try_device_times(const Dispatch& cl, cl_event event, Timestamps& times);

}  // namespace oclze::ocl
