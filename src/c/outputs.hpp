#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include <oclze/bytes.hpp>
#include <oclze/common.h>
#include <oclze/device_info.hpp>
#include <oclze/handle.hpp>
#include <oclze/kernel_info.hpp>
#include <oclze/kernel_stats.hpp>

/// Each `store` gives a C++ value to a C caller. What it allocates is for `oclze_free`.
namespace oclze::c {

template <class Value>
void store(Value value, Value& output) {
  output = value;
}

template <class Native, class Traits>
void store(Handle<Native, Traits> handle, Native& output) {
  output = handle.release();
}

/// A clone, and whether it kept its arguments.
template <class Kernel>
void store(std::pair<Kernel, bool> clone, Kernel& kernel, int& arguments_kept) {
  kernel = clone.first;
  arguments_kept = clone.second ? 1 : 0;
}

inline void store(const EuCount& eus, std::uint32_t& count) { count = eus.count; }
void store(const std::string& text, char*& output);
void store(const std::vector<std::string>& texts, char**& output, std::size_t& count);
void store(const Bytes& bytes, oclze_bytes& output);
void store(const DeviceInfo& info, oclze_device_info& output);
void store(const KernelResources& resources, oclze_kernel_resources& output);
void store(const std::vector<KernelStats>& all, oclze_kernel_stats*& output, std::size_t& count);

oclze_kernel_stats stats_named(const char* name, const KernelStats& stats);

}  // namespace oclze::c
