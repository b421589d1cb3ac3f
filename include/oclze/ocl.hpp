#pragma once

// The library for OpenCL. oclze.hpp has the contract that every item keeps.

#include <oclze/cache.hpp>
#include <oclze/defines.hpp>
#include <oclze/dump.hpp>
#include <oclze/named_range.hpp>
#include <oclze/ocl/device.hpp>
#include <oclze/ocl/discovery.hpp>
#include <oclze/ocl/kernel.hpp>
#include <oclze/ocl/launch.hpp>
#include <oclze/ocl/memory.hpp>
#include <oclze/ocl/profiling.hpp>
#include <oclze/ocl/program.hpp>
#include <oclze/ocl/program_store.hpp>
#include <oclze/ocl/stream.hpp>
#include <oclze/ocl/threads.hpp>
#include <oclze/ocl/transfers.hpp>
#include <oclze/profiler.hpp>
#include <oclze/version.hpp>
#include <oclze/warnings.hpp>
