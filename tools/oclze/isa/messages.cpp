#include "isa/messages.hpp"

#include <algorithm>

#include "base/numbers.hpp"
#include "base/text.hpp"

namespace oclze::isa {
namespace {

/// Gives the number that follows the first `mark` in the text.
std::optional<std::uint32_t> number_after(std::string_view text, std::string_view mark) {
  const std::size_t at = text.find(mark);
  if (at == std::string_view::npos) return std::nullopt;
  return leading_number<std::uint16_t>(text.substr(at + mark.size()));
}

std::uint32_t channels_in(std::string_view text) {
  return static_cast<std::uint32_t>(std::min(text.size(), text.find_first_not_of("xyzw")));
}

/// Reads the form of Xe-HPG and later, such as "load.ugm.d32x4t.a32.ca.ca.ss[a0.2]".
Message load_store_message(const Instruction& send, std::string_view name,
                           std::uint32_t register_bytes) {
  const auto parts = split(name, ".");
  if (parts.size() < 3) return {};
  const std::string& data = parts[2];
  const bool is_load = name.starts_with("load");
  const bool has_no_result = !send.operands.empty() && send.operands[0].starts_with("null");
  Operation operation{.kind = name.starts_with("atomic") ? Kind::atomic
                              : !is_load                 ? Kind::store
                              : has_no_result            ? Kind::prefetch
                                                         : Kind::load};
  const bool is_scratch = contains(name, ".ss[");
  operation.space = parts[1] == "slm"             ? "local"
                    : parts[1] == "tgm"           ? "image"
                    : is_scratch                  ? "private"
                    : contains(name, ".bti[255]") ? "arguments"
                                                  : "global";
  if (contains(parts[0], "block2d")) {
    operation.is_block = true;
    operation.bytes = register_bytes * lengths_of(send)[is_load ? 0 : 2];
  } else {
    const bool has_channels = parts[0].ends_with("_quad") && parts.size() > 3;
    operation.is_block = data.ends_with('t');
    operation.bytes = number_after(data, "d").value_or(0) / 8 *
                      (has_channels ? channels_in(parts[3]) : number_after(data, "x").value_or(1));
  }
  // Spills move whole registers, and leave the choice of caches to the hardware.
  const bool may_spill = is_scratch && operation.is_block && operation.bytes >= register_bytes &&
                         contains(name, ".a32.ss[");
  return {operation, may_spill ? Spilling::possible : Spilling::no};
}

std::string_view data_port_space(std::string_view text, std::uint64_t descriptor) {
  enum Surface { scratch = 251, noncoherent = 253, shared_local = 254, stateless = 255 };
  const std::uint64_t surface = descriptor & 0xFF;
  if (contains(text, "scratch")) return "private";
  if (contains(text, "media") || (contains(text, "typed") && !contains(text, "untyped")))
    return "image";
  if (surface == shared_local) return "local";
  // With 64-bit pointers, only the compiler's own data has addresses of 32 bits.
  if (contains(text, "a64")) return "global";
  if (surface == scratch || surface == stateless) return "private";
  return surface == noncoherent ? "arguments" : "global";
}

std::uint32_t data_port_width(std::string_view text, std::uint64_t descriptor) {
  const std::uint32_t elements = 1U << (descriptor >> 10 & 3);
  if (contains(text, "block"))
    return (contains(text, "hword") ? 32 : 16) * number_after(text, " x").value_or(0);
  if (contains(text, "atomic")) return contains(text, "int64") ? 8 : contains(text, "16") ? 2 : 4;
  if (const auto with = text.find(" with "); with != std::string_view::npos)
    return 4 * channels_in(text.substr(with + 6));
  if (contains(text, "byte")) return elements;
  return (contains(text, "qword") ? 8 : 4) * (contains(text, "a64") ? elements : 1);
}

/// Reads the older form, such as "untyped surface read with xy".
Message data_port_message(std::string_view text, std::uint64_t descriptor) {
  Operation operation{.kind = contains(text, "atomic")  ? Kind::atomic
                              : contains(text, "write") ? Kind::store
                                                        : Kind::load,
                      .space = data_port_space(text, descriptor),
                      .is_block = contains(text, "block"),
                      .bytes = data_port_width(text, descriptor)};
  if (contains(text, "scratch block")) return {operation, Spilling::certain};
  const bool may_spill = operation.space == "private" && contains(text, "oword block");
  return {operation, may_spill ? Spilling::possible : Spilling::no};
}

}  // namespace

std::array<std::uint32_t, 3> lengths_of(const Instruction& send) {
  // The comment starts like "wr:2+4, rd:1;".
  const std::string_view text = send.is_send() ? send.comment : std::string_view();
  const std::string_view lengths = text.substr(0, text.find(';'));
  return {number_after(lengths, "rd:").value_or(0), number_after(lengths, "wr:").value_or(0),
          number_after(lengths, "+").value_or(0)};
}

Message read_message(const Instruction& send, std::uint32_t register_bytes) {
  const std::size_t lengths_end = send.comment.find("; ");
  if (lengths_end == std::string::npos) return {};
  const std::string_view text = std::string_view(send.comment).substr(lengths_end + 2);
  if (contains(text, "fence")) return {{Kind::fence}};
  if (contains(text, "barrier")) return {{Kind::barrier}};
  if (send.function == "smpl" || text.starts_with("sampler"))
    return {{.kind = Kind::load, .space = "image"}};
  if (text.starts_with("load") || text.starts_with("store") || text.starts_with("atomic_"))
    return load_store_message(send, text.substr(0, text.find(';')), register_bytes);
  const auto descriptor = send.operands.empty() ? std::nullopt : hexadecimal(send.operands.back());
  if (descriptor &&
      (contains(text, "read") || contains(text, "write") || contains(text, "atomic")) &&
      !contains(text, "thread"))
    return data_port_message(text, *descriptor);
  return {};
}

}  // namespace oclze::isa
