#pragma once

#include "run/program.hpp"
#include "run/session.hpp"

namespace oclze::run {

/// Runs a program whose environment is ready. Meanwhile it opens the recording's files for
/// processes that cannot, and notes how each child ends. Afterwards it seals their files.
Result<Ending> run_recorded(const Session& session, char* const* arguments);

}  // namespace oclze::run
