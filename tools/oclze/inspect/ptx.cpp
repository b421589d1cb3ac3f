// NVIDIA's portable assembly. The driver allocates registers only when it loads this, so the file
// says nothing of them, of spills, or of the final instructions.
#include <algorithm>

#include "base/error.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"
#include "inspect/formats.hpp"

namespace oclze::inspect {
namespace {

constexpr std::uint32_t warp_size = 32;

std::string_view next_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

std::string_view without_comment(std::string_view line) {
  return trim(line.substr(0, line.find("//")));
}

std::uint64_t number_in(std::string_view word) {
  return leading_number<std::uint32_t>(word).value_or(0);
}

/// Gives the size of a declaration, from words such as ".shared .align 4 .b8 tile[4096];".
std::uint64_t declared_bytes(const std::vector<std::string>& words) {
  std::uint64_t bytes = 1;
  bool named = false;
  for (const std::string_view word : words) {
    const bool is_type = word.size() > 2 && word[0] == '.' && contains("bsuf", word.substr(1, 1));
    if (is_type && number_in(word.substr(2)) != 0) bytes *= number_in(word.substr(2)) / 8;
    if (word == ".v2" || word == ".v4") bytes *= number_in(word.substr(2));
    if (named) bytes *= number_in(word);
    named = named || (word[0] != '.' && number_in(word) == 0);
  }
  return bytes;
}

/// Reads from a kernel's first line to its closing brace.
Result<void> read_entry(std::string_view& text, Kernel& kernel) {
  const std::string_view start = text;
  kernel.resources.local_bytes = 0;
  std::ptrdiff_t depth = 0;
  while (!text.empty()) {
    const std::string_view line = without_comment(next_line(text));
    if (line.starts_with(".shared"))
      *kernel.resources.local_bytes += declared_bytes(split(line, " \t[];"));
    if (line.starts_with(".reqntid")) {
      kernel.group_size = 1;
      for (const auto& size : split(line.substr(8), " \t,")) *kernel.group_size *= number_in(size);
    }
    depth += std::ranges::count(line, '{') - std::ranges::count(line, '}');
    if (depth == 0 && contains(line, "}")) {
      kernel.assembly = start.substr(0, start.size() - text.size());
      return {};
    }
  }
  return make_error(ErrorKind::invalid_argument, "the PTX is cut short inside '{}'", kernel.symbol);
}

}  // namespace

bool is_ptx(std::string_view text) {
  text = without_byte_order_mark(text.substr(0, 64 << 10));
  std::string_view line;
  while (line.empty() && !text.empty()) line = without_comment(next_line(text));
  return line.starts_with(".version");
}

Result<Kernels> read_ptx(std::string_view text) {
  Kernels kernels;
  std::optional<std::string> target;
  bool has_common_memory = false;
  while (!text.empty()) {
    const std::string_view from_here = text;
    const std::string_view line = without_comment(next_line(text));
    if (!line.starts_with('.')) continue;
    const auto words = split(line, " \t,(");
    if (words.size() > 1 && words[0] == ".target") target = words[1];
    has_common_memory = has_common_memory || std::ranges::count(words, ".shared") > 0;
    const auto entry = std::ranges::find(words, ".entry");
    if (entry == words.end() || entry + 1 == words.end()) continue;
    Kernel& kernel = kernels.emplace_back(Kernel{entry[1], target});
    kernel.resources.simd_width = warp_size;
    OCLZE_TRY(read_entry(text = from_here, kernel));
  }
  if (!target)
    return make_error(ErrorKind::invalid_argument, "the PTX is cut short: it has no .target");
  for (Kernel& kernel : kernels) {  // Any of them may use what is declared outside of all.
    if (has_common_memory) kernel.resources.local_bytes.reset();
  }
  return kernels;
}

}  // namespace oclze::inspect
