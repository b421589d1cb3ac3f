#pragma once

// A small math library that runs on OpenCL and on Level Zero. MINIMATH_JIT_DUMP=1 dumps its
// kernels. A function that can fail returns null, or else a message that lasts until the thread's
// next one.

// NOLINTBEGIN(modernize-*, readability-identifier-naming): this is C.
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/// An engine is for one thread at a time.
typedef struct minimath_engine minimath_engine;

/// Opens a GPU, or else any device, of "opencl" or "level-zero".
const char* minimath_open(const char* api, minimath_engine** engine);
void minimath_close(minimath_engine* engine);

/// Sets c, of m rows and n columns, to the product of a and b. All are stored by rows.
const char* minimath_gemm(minimath_engine* engine, uint32_t m, uint32_t n, uint32_t k,
                          const float* a, const float* b, float* c);
const char* minimath_sum(minimath_engine* engine, uint32_t count, const float* values, float* sum);

/// Says whether the device is simulated, so that its results mean nothing.
int minimath_is_simulated(const minimath_engine* engine);
/// Prints the device, the tile and the time that each kernel has taken.
void minimath_print_profile(const minimath_engine* engine);

#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-*, readability-identifier-naming)
