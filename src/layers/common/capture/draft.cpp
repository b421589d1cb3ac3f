#include "layers/common/capture/draft.hpp"

#include <algorithm>
#include <set>

#include "base/add_once.hpp"
#include "base/error.hpp"
#include "base/settings.hpp"
#include "base/units.hpp"
#include "binary/spirv_reach.hpp"
#include "layers/common/capture/room.hpp"
#include "layers/common/recorder.hpp"

namespace oclze::recorder::captures {
namespace {

using Kind = capture::Argument::Kind;

constexpr std::uint64_t most_spare_bytes = std::uint64_t{4} << 30;

capture::Device device_of(const DeviceInfo& info) {
  capture::Device device{info.api, info.name, info.platform, info.vendor_id, info.driver_version};
  if (info.simulated) device.simulated = read_environment("ProductFamilyOverride").value_or("");
  return device;
}

Staged staged_of(SharedAllocation allocation, bool is_reached) {
  allocation->was_argument = is_reached;
  return {{allocation->kind, allocation->size, allocation->address()},
          std::move(allocation),
          is_reached};
}

std::uint64_t bytes_of(const std::vector<Staged>& all) {
  std::uint64_t bytes = 0;
  for (const Staged& each : all) bytes += each.memory.size;
  return bytes;
}

bool is_declared_pointer(const ArgumentInfo& declared) {
  return declared.kind == ArgumentKind::global_pointer ||
         declared.kind == ArgumentKind::constant_pointer;
}

}  // namespace

Draft::Draft(const Launched& launched, const Result<DeviceInfo>& device)
    : launch{.kernel = launched.kernel, .shape = launched.shape} {
  if (device) launch.device = device_of(*device);
  if (!launched.input) {
    launch.missing.emplace_back("the program, whose build was not seen");
    return;
  }
  launch.input = launched.input->hash;
  launch.program = launched.input->kept;
  launch.missing = launched.input->missing;
  for (const capture::Unit& unit : launch.program.units) {
    if (unit.kind == InputKind::spirv &&
        binary::spirv_reach(unit.code.bytes, launch.kernel).has_program_variables)
      add_once(launch.missing, program_variables);
  }
}

std::size_t Draft::add_memory(capture::Memory memory) {
  staged.push_back({std::move(memory)});
  return staged.size() - 1;
}

capture::Argument& Draft::add_argument(Kind kind, const Passed& passed,
                                       const ArgumentInfo& declared) {
  return launch.arguments.emplace_back(
      capture::Argument{kind, declared.name, declared.type_name, passed.bytes});
}

void Draft::add_missing_argument(const ArgumentInfo& declared, std::string_view reason) {
  add_argument(Kind::missing, {}, declared);
  launch.missing.push_back(fmt::format(
      "{}, {}", capture::argument_label(launch.arguments, launch.arguments.size() - 1), reason));
}

void Draft::add_plain_argument(const Passed& passed, const ArgumentInfo& declared) {
  if (!passed.is_set) return add_missing_argument(declared, "which was not seen being set");
  if (passed.bytes.empty()) {
    const bool is_local =
        passed.size != sizeof(void*) || declared.kind == ArgumentKind::local_pointer;
    add_argument(is_local ? Kind::local : Kind::null, passed, declared).size = passed.size;
    return;
  }
  if (declared.kind == ArgumentKind::image || declared.kind == ArgumentKind::pipe ||
      declared.type_name == "queue_t")
    return add_missing_argument(declared, "a kind of object that cannot be copied");

  const auto address = reinterpret_cast<std::uintptr_t>(passed.word());
  if (!passed.is_address && !is_declared_pointer(declared)) {
    add_argument(Kind::value, passed, declared);
    std::uint64_t word = 0;
    for (std::size_t at = 0; at + sizeof word <= passed.bytes.size(); at += sizeof word) {
      std::memcpy(&word, &passed.bytes[at], sizeof word);
      add_allocation_at(word);
    }
  } else if (address == 0) {
    add_argument(Kind::null, {}, declared);
  } else if (const auto index = add_allocation_at(address)) {
    capture::Argument& argument = add_argument(Kind::memory, passed, declared);
    argument.memory = *index;
    argument.offset = address - staged[*index].memory.address;
    argument.size = staged[*index].memory.size - argument.offset;
  } else {
    add_missing_argument(declared, "which points to memory of unknown size, such as malloc's");
  }
}

std::optional<std::size_t> Draft::add_allocation_at(std::uint64_t address) {
  SharedAllocation allocation = allocation_at(address);
  if (!allocation) return std::nullopt;
  const auto known = std::ranges::find(staged, allocation, &Staged::allocation);
  const auto index = static_cast<std::size_t>(known - staged.begin());
  if (known == staged.end()) staged.push_back(staged_of(std::move(allocation), true));
  return index;
}

bool Draft::has_allocations() const {
  return std::ranges::any_of(staged, [](const Staged& each) { return each.allocation != nullptr; });
}

Result<void> Draft::check_room() const {
  const std::uint64_t bytes = bytes_of(staged);
  if (const std::uint64_t spare = spare_host_memory(); bytes > spare) {
    return make_error(ErrorKind::system, "it needs {} of the host's memory, and {} can be spared",
                      format_bytes(bytes), format_bytes(spare));
  }
  const auto on_disk = static_cast<std::int64_t>(bytes);
  if (!take_room(on_disk)) {
    return make_error(ErrorKind::system,
                      "it needs {}, and the disk or --max-size has no room for that",
                      format_bytes(bytes));
  }
  take_room(-on_disk);
  return {};
}

void Draft::add_spare_allocations(const void* context, const void* device) {
  std::set<const Allocation*> known;
  for (const Staged& each : staged) known.insert(each.allocation.get());
  const std::uint64_t spare = spare_host_memory();
  std::uint64_t room = std::min(most_spare_bytes, spare - std::min(spare, bytes_of(staged)));
  auto others = allocations_of(context);
  std::ranges::stable_sort(others, {}, &Allocation::size);
  for (SharedAllocation& other : others) {
    if (known.contains(other.get())) continue;
    const bool is_foreign =
        other->kind == capture::MemoryKind::device_usm && other->device != device;
    if (is_foreign || other->size > room) {
      left_out.add(other->address(), other->size, other->size);
    } else {
      room -= other->size;
      staged.push_back(staged_of(std::move(other), false));
    }
  }
}

Result<void> Draft::stage(const std::function<std::shared_ptr<void>(const Staged&)>& allocate) {
  booking = book_host_memory(bytes_of(staged));
  for (Staged& each : staged) {
    each.host = allocate(each);
    if (each.host) continue;
    return make_error(ErrorKind::system, "the host has no {} to copy to",
                      format_bytes(each.memory.size));
  }
  return {};
}

void Draft::follow_pointers() {
  capture::AddressMap places;
  std::vector<std::size_t> open;
  for (std::size_t i = 0; i < staged.size(); ++i) {
    if (staged[i].allocation) places.add(staged[i].memory.address, staged[i].memory.size, i);
    if (staged[i].is_reached && !staged[i].memory.image) open.push_back(i);
  }
  std::set<std::uint64_t> missed_sizes;
  while (!open.empty()) {
    const ByteView contents = staged[open.back()].contents();
    open.pop_back();
    places.scan(contents, [&](std::size_t /*at*/, const auto& target) {
      if (!std::exchange(staged[target.index].is_reached, true)) open.push_back(target.index);
    });
    left_out.scan(contents, [&](std::size_t /*at*/, const auto& target) {
      missed_sizes.insert(target.index);
    });
  }
  for (const std::uint64_t size : missed_sizes) {
    launch.missing.push_back(fmt::format(
        "an allocation of {} that stored pointers lead to, which is too large or on another device",
        format_bytes(size)));
  }
}

}  // namespace oclze::recorder::captures
