#pragma once

// The whole library. Where only one API's headers are installed, include that half.
//
// Unless an item says otherwise:
// - Any threads may call it at once, as far as the API allows that for the handles that they pass.
// - It borrows those handles for the call. A `Handle` that it returns is the caller's to own, and a
//   native handle is the driver's.
// - It may call the driver, but does not wait for a device's work.
// - If it returns a `Result` it does not throw, and otherwise it throws only `std::bad_alloc`.

#include <oclze/ocl.hpp>
#include <oclze/ze.hpp>
