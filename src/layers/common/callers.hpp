#pragma once

#include <string>

namespace oclze::recorder {

/// Names the host's code that is making the present call, if that was asked for. It gives the
/// innermost function of each library on the stack, as "gemm (libblas.so) < main (app)".
std::string present_caller();

}  // namespace oclze::recorder
