#pragma once

// The library for OpenCL. oclze.hpp has the contract that every item keeps.

#include <oclze/cache.hpp>
#include <oclze/dump.hpp>
#include <oclze/ocl/device.hpp>
#include <oclze/ocl/discovery.hpp>
#include <oclze/ocl/kernel.hpp>
#include <oclze/ocl/launch.hpp>
#include <oclze/ocl/profiling.hpp>
#include <oclze/ocl/program.hpp>
#include <oclze/ocl/threads.hpp>
#include <oclze/profiler.hpp>
#include <oclze/version.hpp>
#include <oclze/warnings.hpp>
