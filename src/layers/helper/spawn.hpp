#pragma once

#include "layers/helper/request.hpp"

namespace oclze::helper {

/// Has oclze-compile, which lies beside this library, carry out the request. The calling program
/// gets no signal from that process, and cannot wait for it.
Result<std::string> ask(const Request& request);

}  // namespace oclze::helper
