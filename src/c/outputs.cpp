#include "c/outputs.hpp"

#include <cstdlib>
#include <functional>
#include <new>

namespace oclze::c {
namespace {

void* allocate_for_caller(std::size_t bytes) {
  void* memory = std::malloc(std::max<std::size_t>(bytes, 1));
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}

/// Gives an array with the items' texts behind it. `convert` takes an item and its text's copy.
template <class Output, class Item, class TextOf, class Convert>
Output* array_with_texts(const std::vector<Item>& items, TextOf text_of, Convert convert) {
  std::size_t bytes = items.size() * sizeof(Output);
  for (const Item& item : items) bytes += std::invoke(text_of, item).size() + 1;
  auto* array = static_cast<Output*>(allocate_for_caller(bytes));
  auto* copy = reinterpret_cast<char*>(array + items.size());
  for (std::size_t i = 0; i < items.size(); ++i) {
    const std::string& text = std::invoke(text_of, items[i]);
    array[i] = convert(copy, items[i]);
    copy = std::copy_n(text.c_str(), text.size() + 1, copy);
  }
  return array;
}

template <class Number>
std::int64_t figure(const std::optional<Number>& value) {
  return value ? static_cast<std::int64_t>(*value) : OCLZE_UNKNOWN;
}

int fact(std::optional<bool> holds) { return static_cast<int>(figure(holds)); }

template <class Group>
int fact(const std::optional<Group>& group, bool Group::*member) {
  return group ? fact((*group).*member) : OCLZE_UNKNOWN;
}

int has_type(const std::optional<std::vector<std::string>>& flags) {
  return flags ? fact(!flags->empty()) : OCLZE_UNKNOWN;
}

/// The array has been zeroed.
template <std::size_t size>
void set_text(char (&array)[size], std::string_view text) {
  text.copy(array, size - 1);
}

}  // namespace

void store(const std::string& text, char*& output) {
  output = static_cast<char*>(allocate_for_caller(text.size() + 1));
  std::copy_n(text.c_str(), text.size() + 1, output);
}

void store(const std::vector<std::string>& texts, char**& output, std::size_t& count) {
  output = array_with_texts<char*>(texts, std::identity(),
                                   [](char* copy, const std::string& /*text*/) { return copy; });
  count = texts.size();
}

void store(const Bytes& bytes, oclze_bytes& output) {
  output = {allocate_for_caller(bytes.size()), bytes.size()};
  std::ranges::copy(bytes, static_cast<std::uint8_t*>(output.data));
}

void store(const DeviceInfo& info, oclze_device_info& output) {
  const auto atomic = [&](bool AtomicSupport::*kind) { return fact(info.atomics, kind); };
  const auto usm = [&](bool UsmSupport::*kind) { return fact(info.usm, kind); };
  output = {
      .type = static_cast<int>(info.type),
      .vendor_id = info.vendor_id,
      .intel = fact(info.intel),
      .simulated = fact(info.simulated),
      .device_id = figure(info.device_id),
      .eu_count = info.eu_count ? std::int64_t{info.eu_count->count} : OCLZE_UNKNOWN,
      .eus_per_core = figure(info.eus_per_core),
      .threads_per_eu = figure(info.threads_per_eu),
      .threads_per_eu_with_large_registers = figure(info.threads_per_eu_with_large_registers),
      .max_group_size = figure(info.max_group_size),
      .global_memory_bytes = figure(info.global_memory_bytes),
      .max_allocation_bytes = figure(info.max_allocation_bytes),
      .local_memory_bytes = figure(info.local_memory_bytes),
      .local_memory_per_core_bytes = figure(info.local_memory_per_core_bytes),
      .cache_bytes = figure(info.cache_bytes),
      .cache_line_bytes = figure(info.cache_line_bytes),
      .systolic = fact(info.systolic),
      .large_registers = fact(info.large_registers),
      .integrated = fact(info.integrated),
      .fp16 = has_type(info.fp16_flags),
      .fp64 = has_type(info.fp64_flags),
      .bfloat16 = fact(info.bfloat16),
      .atomics = {atomic(&AtomicSupport::int64), atomic(&AtomicSupport::fp16_add),
                  atomic(&AtomicSupport::fp32_add), atomic(&AtomicSupport::fp64_add),
                  atomic(&AtomicSupport::fp16_min_max), atomic(&AtomicSupport::fp32_min_max),
                  atomic(&AtomicSupport::fp64_min_max)},
      .usm = {usm(&UsmSupport::device), usm(&UsmSupport::host), usm(&UsmSupport::shared),
              usm(&UsmSupport::system)},
  };
  set_text(output.name, info.name);
  set_text(output.platform, info.platform);
  set_text(output.driver_version, info.driver_version.value_or(""));
  if (info.architecture) set_text(output.architecture, to_string(*info.architecture));
  if (info.ip_version) set_text(output.ip_version, to_string(*info.ip_version));
  if (info.pci_address) set_text(output.pci_address, to_string(*info.pci_address));
  std::copy_n(info.sub_group_sizes.begin(),
              std::min(info.sub_group_sizes.size(), std::size(output.sub_group_sizes)),
              output.sub_group_sizes);
}

void store(const KernelResources& resources, oclze_kernel_resources& output) {
  output = {figure(resources.simd_width),         figure(resources.registers),
            figure(resources.local_bytes),        figure(resources.private_bytes),
            figure(resources.spill_bytes),        figure(resources.max_group_size),
            figure(resources.driver_spill_bytes), figure(resources.stack_bytes)};
}

oclze_kernel_stats stats_named(const char* name, const KernelStats& stats) {
  const auto time = [&](std::uint64_t Durations::*member) {
    return stats.time ? static_cast<std::int64_t>((*stats.time).*member) : OCLZE_UNKNOWN;
  };
  return {name,
          stats.calls,
          stats.time ? stats.time->count : 0,
          stats.estimate ? static_cast<std::int64_t>(stats.estimate->total_ns)
                         : time(&Durations::total_ns),
          time(&Durations::min_ns),
          time(&Durations::mean_ns),
          time(&Durations::median_ns),
          time(&Durations::p99_ns),
          time(&Durations::max_ns),
          figure(stats.cold_ns),
          stats.estimate ? figure(stats.estimate->margin_ns) : OCLZE_UNKNOWN};
}

void store(const std::vector<KernelStats>& all, oclze_kernel_stats*& output, std::size_t& count) {
  output = array_with_texts<oclze_kernel_stats>(all, &KernelStats::name, stats_named);
  count = all.size();
}

}  // namespace oclze::c
