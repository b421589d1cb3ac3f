// An `ar` archive with a binary for each GPU, and members that only pad or hold SPIR-V.
#include <algorithm>
#include <iterator>

#include "base/numbers.hpp"
#include "base/text.hpp"
#include "binary/reader.hpp"
#include "inspect/formats.hpp"
#include "inspect/targets.hpp"

namespace oclze::inspect {
namespace {

struct MemberHeader {
  char name[16];
  char unused[32];
  char size[10];
  char end[2];
};

}  // namespace

Result<std::vector<Member>> members_of(ByteView archive) {
  std::vector<Member> members;
  for (std::uint64_t offset = archive_magic.size(); offset < archive.size();) {
    const auto header = OCLZE_TRY(binary::read_at<MemberHeader>(archive, offset));
    const auto size = leading_number<std::uint64_t>({header.size, sizeof header.size});
    if (!size || std::string_view(header.end, 2) != "`\n") {
      return make_error(ErrorKind::invalid_argument, "the archive's header at offset {} is damaged",
                        offset);
    }
    const ByteView contents = OCLZE_TRY(binary::slice(archive, offset + sizeof header, *size));
    const std::string_view name = trim(as_text(archive).substr(offset, sizeof header.name));
    if (name != "//" && name != "/") members.push_back({name, contents});
    offset += sizeof header + *size + *size % 2;
  }
  return members;
}

Result<Kernels> read_archive(ByteView file) {
  Kernels kernels;
  bool has_binary = false;
  const auto members = OCLZE_TRY(members_of(file));
  for (const auto& [name, member] : members) {
    // A binary's name starts with its pointer size. One that is too long starts with "/" instead.
    if (name.starts_with("pad_") || name.starts_with("generic_ir")) continue;
    if (as_text(member).starts_with("!<arch>")) {
      return make_error(ErrorKind::invalid_argument, "the archive holds another archive");
    }
    auto found = is_binary(member)
                     ? read_binary(member)
                     : make_error(ErrorKind::invalid_argument, "it is no program binary");
    if (!found) return in_context(fmt::format("member '{}'", name), found.error());
    for (Kernel& kernel : *found) {
      const auto dot = name.find('.');
      if (dot != std::string_view::npos)
        kernel.member = name.substr(dot + 1, name.find('/') - dot - 1);
      if (is_ip_version(kernel.member.value_or(""))) kernel.ip_version = kernel.member;
    }
    std::ranges::move(*found, std::back_inserter(kernels));
    has_binary = true;
  }
  if (has_binary) return kernels;
  return make_error(ErrorKind::invalid_argument, "the archive holds no program binary");
}

}  // namespace oclze::inspect
