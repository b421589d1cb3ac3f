#pragma once

// The C API, in C99. Where only one API's headers are installed, include that half.
//
// - A function that can fail returns a status, which is 0 for success. Its results go last, and
//   are zeroed if it fails. An array of the caller's stays as it was.
// - A pointer or a handle must not be null, unless its function says that it may.
// - Each function is the C++ one of the same name, and keeps that one's contract.
// - Any thread may call any function. Only one at a time may use a kernel or a Level Zero stream.
// - Release kernels before their program, and those and streams before their context.
// - A structure keeps its size in later releases, which may give a meaning to its `reserved`
//   members. Those are 0 in a result, and must be 0 in an input.

#include <oclze/ocl.h>
#include <oclze/ze.h>
