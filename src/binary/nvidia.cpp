#include "binary/nvidia.hpp"

#include "base/numbers.hpp"
#include "base/text.hpp"

namespace oclze::binary {
namespace {

/// The number that comes right before `unit`.
std::optional<std::uint32_t> count_of(std::string_view unit, std::string_view line) {
  const std::size_t end = line.find(unit);
  if (end == std::string_view::npos) return std::nullopt;
  const std::string_view before = line.substr(0, end);
  return parse_number<std::uint32_t>(before.substr(before.find_last_not_of("0123456789") + 1));
}

}  // namespace

std::map<std::string, KernelResources> read_nvidia_log(std::string_view log) {
  std::map<std::string, KernelResources> kernels;
  KernelResources* kernel = nullptr;
  for (const std::string& line : split(log, "\r\n")) {
    if (contains(line, "Compiling entry function '")) {
      const auto parts = split(line, "'");
      kernel = parts.size() > 1 ? &kernels[parts[1]] : nullptr;
    }
    if (kernel == nullptr) continue;
    // The functions that it calls come after it, and their spills are its own.
    if (const auto bytes = count_of(" bytes spill stores", line)) {
      kernel->spill_bytes = kernel->spill_bytes.value_or(0) + *bytes;
    }
    if (contains(line, ": Used ")) kernel->registers = count_of(" registers", line);
  }
  return kernels;
}

}  // namespace oclze::binary
