#pragma once

/// Marks what the shared library exports. The static library exports nothing, so each shared
/// library that links it keeps its copy to itself.
#ifdef OCLZE_BUILDING_SHARED
#define OCLZE_API __attribute__((visibility("default")))
#else
#define OCLZE_API
#endif
