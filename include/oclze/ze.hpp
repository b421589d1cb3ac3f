#pragma once

// The library for Level Zero. oclze.hpp has the contract that every item keeps.

#include <oclze/cache.hpp>
#include <oclze/defines.hpp>
#include <oclze/dump.hpp>
#include <oclze/named_range.hpp>
#include <oclze/profiler.hpp>
#include <oclze/version.hpp>
#include <oclze/warnings.hpp>
#include <oclze/ze/device.hpp>
#include <oclze/ze/discovery.hpp>
#include <oclze/ze/kernel.hpp>
#include <oclze/ze/launch.hpp>
#include <oclze/ze/memory.hpp>
#include <oclze/ze/metrics.hpp>
#include <oclze/ze/monitor.hpp>
#include <oclze/ze/profiling.hpp>
#include <oclze/ze/program.hpp>
#include <oclze/ze/program_store.hpp>
#include <oclze/ze/stream.hpp>
#include <oclze/ze/threads.hpp>
#include <oclze/ze/transfers.hpp>
