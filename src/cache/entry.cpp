#include "cache/entry.hpp"

#include <cstring>

#include "base/hash.hpp"
#include "base/text.hpp"

namespace oclze::cache {
namespace {

struct Header {
  std::uint64_t version;
  std::uint64_t log_size;
  std::uint64_t arguments_size;
  std::uint64_t binary_size;
  std::uint64_t checksum;
};

/// With the key in it, an entry under another's name counts as damaged.
std::uint64_t checksum_of(std::string_view key, const Entry& entry) {
  return Hasher().add(key).add(entry.log).add(entry.arguments).add(entry.binary).value();
}

}  // namespace

std::string encode(std::string_view key, const Entry& entry) {
  const Header header{format_version, entry.log.size(), entry.arguments.size(), entry.binary.size(),
                      checksum_of(key, entry)};
  std::string file(entry_magic);
  file.append(as_text({&header, sizeof header}));
  file.append(entry.log).append(entry.arguments).append(as_text(entry.binary));
  return file;
}

std::optional<Entry> decode(std::string_view key, std::string_view file) {
  Header header{};
  if (!file.starts_with(entry_magic) || file.size() < entry_magic.size() + sizeof header) {
    return std::nullopt;
  }
  std::memcpy(&header, file.data() + entry_magic.size(), sizeof header);
  file.remove_prefix(entry_magic.size() + sizeof header);
  if (header.version != format_version || header.log_size > file.size() ||
      header.arguments_size > file.size() - header.log_size) {
    return std::nullopt;
  }

  const ByteView binary = file.substr(header.log_size + header.arguments_size);
  if (binary.empty() || binary.size() != header.binary_size) return std::nullopt;
  Entry entry{{binary.begin(), binary.end()},
              std::string(file.substr(0, header.log_size)),
              std::string(file.substr(header.log_size, header.arguments_size))};
  if (header.checksum != checksum_of(key, entry)) return std::nullopt;
  return entry;
}

}  // namespace oclze::cache
