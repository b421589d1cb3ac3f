#include "layers/common/identities.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "base/fork_safe_mutex.hpp"
#include "base/immortal.hpp"
#include "base/text.hpp"
#include "layers/common/capture/choice.hpp"
#include "layers/common/changes.hpp"
#include "layers/common/recorder.hpp"

namespace oclze::recorder {
namespace {

/// Line ends and a byte-order mark do not change a program.
void add_source(Hasher& code, std::string_view source) {
  std::string text(without_byte_order_mark(source));
  std::erase(text, '\r');
  code.add(text);
}

bool keeps_inputs() {
  return captures::are_wanted() || changes::has_twins() || !changes::added_options().empty();
}

void keep(const ProgramInput& input, std::span<const IncludedFile> given, KnownInput& known) {
  const std::string_view code = as_text(input.bytes);
  capture::Unit unit{
      input.kind, {std::string(code)}, std::string(input.options), {}, input.constants};
  if (input.kind == InputKind::source) {
    for (IncludedFile& header : gather_includes(code, input.options, given)) {
      const auto namesake = std::ranges::find(unit.headers, header.name, &capture::Header::name);
      if (namesake == unit.headers.end()) {
        unit.headers.push_back({std::move(header.name), {std::move(header.text)}});
      } else if (namesake->text.bytes != header.text) {
        known.missing.push_back(fmt::format("a second header named '{}'", header.name));
      }
    }
  }
  known.kept.units.push_back(std::move(unit));
}

/// A binary is built as if it were linked alone. A library's units join those of the outer link.
void keep_link(std::span<const SharedInput> parts, std::string_view options, KnownInput& known) {
  std::vector<capture::Unit>& units = known.kept.units;
  for (const SharedInput& part : parts) {
    if (!part) continue;
    std::ranges::copy(part->kept.units, std::back_inserter(units));
    std::ranges::copy(part->missing, std::back_inserter(known.missing));
  }
  if (units.size() == 1 && units[0].kind == InputKind::binary) {
    units[0].options = options;
  } else {
    known.kept.link_options = options;
  }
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
  auto known = std::make_shared<KnownInput>(KnownInput{
      {input.kind, code.value(), std::string(trim(input.options)), join(constants, " ")}});
  if (keeps_inputs()) keep(input, given, *known);
  return known;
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
  auto known = std::make_shared<KnownInput>(
      KnownInput{{*kind, code.value(), join(all_options, " "), join(constants, " ")}});
  if (keeps_inputs()) keep_link(parts, options, *known);
  return known;
}

SharedInput describe_inputs(std::span<const ProgramInput> inputs) {
  std::vector<SharedInput> parts(inputs.size());
  std::ranges::transform(inputs, parts.begin(),
                         [](const ProgramInput& input) { return describe_input(input); });
  return parts.size() == 1 ? parts[0] : describe_link(parts, "");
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
