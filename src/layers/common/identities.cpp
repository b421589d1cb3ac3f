#include "layers/common/identities.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "base/fork_safe_mutex.hpp"
#include "base/immortal.hpp"
#include "base/text.hpp"
#include "layers/common/recorder.hpp"

namespace oclze::recorder {
namespace {

/// Line ends and a byte-order mark do not change a program.
void add_source(Hasher& code, std::string_view source) {
  std::string text(without_byte_order_mark(source));
  std::erase(text, '\r');
  code.add(text);
}

}  // namespace

SharedInput describe_input(const ProgramInput& input, std::span<const IncludedFile> given) {
  Hasher code;
  if (input.kind == InputKind::source) {
    const std::string_view source = as_text(input.bytes);
    add_source(code, source);
    if (contains(source, "include")) {
      for (const IncludedFile& header : find_includes(source, input.options, given).files)
        add_source(code, header.text);
    }
  } else {
    code.add(input.bytes);
  }
  SpecializationConstants sorted = input.constants;
  std::ranges::sort(sorted, {}, &SpecializationConstant::id);
  std::vector<std::string> constants;
  constants.reserve(sorted.size());
  for (const auto& constant : sorted)
    constants.push_back(fmt::format("constant{}={}", constant.id, constant.bits));
  return std::make_shared<trace::Input>(trace::Input{
      input.kind, code.value(), std::string(trim(input.options)), join(constants, " ")});
}

SharedInput describe_link(std::span<const SharedInput> parts, std::string_view options) {
  Hasher code;
  std::optional<InputKind> kind;
  std::vector<std::string> all_options;
  std::vector<std::string> constants;
  for (const SharedInput& part : parts) {
    if (!part) continue;
    kind = kind.value_or(part->kind);
    code.add_number(part->code);
    if (!part->options.empty()) all_options.push_back(part->options);
    if (!part->constants.empty()) constants.push_back(part->constants);
  }
  if (!kind) return nullptr;
  if (!trim(options).empty()) all_options.emplace_back(trim(options));
  return std::make_shared<trace::Input>(
      trace::Input{*kind, code.value(), join(all_options, " "), join(constants, " ")});
}

void add_built(const SharedInput& input, Key devices, std::uint64_t start_ns) {
  if (input)
    add_event(trace::Built{start_ns, host_time_ns(), input->code, input->hash, devices.value()});
}

std::uint64_t spills_of(Key variant, const std::function<std::optional<std::uint64_t>()>& find) {
  struct Spills {
    ForkSafeMutex mutex;
    KeyTable<std::uint64_t> by_variant;
  };
  auto& spills = immortal<Spills>();
  std::unique_lock lock(spills.mutex);
  if (const std::uint64_t* known = spills.by_variant.find(variant.value())) return *known;
  lock.unlock();
  const std::uint64_t bytes = find().value_or(0);
  lock.lock();
  return spills.by_variant.set(variant.value(), bytes);
}

trace::DevicePlace place_of(const Result<DeviceInfo>& device, std::size_t root, std::size_t part) {
  trace::DevicePlace place{static_cast<std::uint32_t>(root << 16 | part)};
  if (device && (device->uuid || device->pci_address))
    place.address =
        Hasher()
            .add(device->uuid ? to_string(*device->uuid) : to_string(*device->pci_address))
            .value();
  return place;
}

}  // namespace oclze::recorder
