#pragma once

// The C API, in C99. Where only one API's headers are installed, include that half.
//
// - A function that can fail returns a status, which is 0 for success. Its results go last, and
//   are zeroed if it fails.
// - A pointer or a handle must not be null, unless its function says that it may.
// - Each function is the C++ one of the same name, and keeps that one's contract.

#include <oclze/ocl.h>
#include <oclze/ze.h>
