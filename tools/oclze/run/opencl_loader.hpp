#pragma once

#include "run/session.hpp"

namespace oclze::run {

/// If the default OpenCL loader ignores layers, has programs use one that does not, with the same
/// drivers in the same order. Says what it did, or could not do.
std::optional<std::string> ensure_layers_are_honoured(const Session& session);

}  // namespace oclze::run
