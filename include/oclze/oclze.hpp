#pragma once

// The whole library. Where only one API's headers are installed, include that half.

#include <oclze/ocl.hpp>
#include <oclze/ze.hpp>
