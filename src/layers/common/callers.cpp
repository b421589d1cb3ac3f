#include "layers/common/callers.hpp"
#include <dlfcn.h>
#include <elf.h>
#include <fcntl.h>
#include <link.h>
#include <unwind.h>

#include <algorithm>
#include <cstring>
#include <map>
#include <mutex>

#include <fmt/core.h>

#include "base/fork_safe_mutex.hpp"
#include "base/immortal.hpp"
#include "base/text.hpp"
#include "binary/elf.hpp"
#include "layers/common/recorder.hpp"
#include "names/demangle.hpp"
#include "trace/mapping.hpp"

namespace oclze::recorder {
namespace {

constexpr std::size_t most_frames = 128;
constexpr std::size_t most_libraries = 4;

std::vector<char*> call_addresses() {
  std::vector<char*> addresses;
  addresses.reserve(most_frames);
  const auto add = [](_Unwind_Context* frame, void* found) {
    auto& list = *static_cast<std::vector<char*>*>(found);
    // A return address may already lie in the next function.
    list.push_back(
        reinterpret_cast<char*>(_Unwind_GetIP(frame) - 1));  // NOLINT(performance-no-int-to-ptr)
    return list.size() < most_frames ? _URC_NO_REASON : _URC_END_OF_STACK;
  };
  _Unwind_Backtrace(add, &addresses);
  return addresses;
}

bool is_between_program_and_driver(std::string_view library) {
  constexpr std::string_view starts[] = {"liboclze_",     "libOpenCL.so",     "libze_loader",
                                         "libze_tracing", "libze_validation", "libc.so",
                                         "libffi"};
  return std::ranges::any_of(starts,
                             [&](std::string_view start) { return library.starts_with(start); });
}

/// Looks in the file's full table of symbols, which also has the functions that it does not export.
std::string function_in_file(const fs::path& path, std::uint64_t address) {
  const Descriptor file = open_file(path, O_RDONLY);
  const auto size = static_cast<std::size_t>(std::max(lseek(file.get(), 0, SEEK_END), 0L));
  const trace::Mapping mapping = trace::map_file(file, 0, size, false);
  if (!mapping) return "";
  ByteView symbols;
  std::string_view names;
  for (const binary::Section& section :
       binary::read_elf({mapping.get(), size}).value_or({}).sections) {
    if (section.name == ".symtab") symbols = section.bytes;
    if (section.name == ".strtab") names = as_text(section.bytes);
  }
  for (std::size_t at = 0; at + sizeof(Elf64_Sym) <= symbols.size(); at += sizeof(Elf64_Sym)) {
    Elf64_Sym symbol;
    std::memcpy(&symbol, symbols.data() + at, sizeof symbol);
    if (ELF64_ST_TYPE(symbol.st_info) != STT_FUNC || address - symbol.st_value >= symbol.st_size ||
        symbol.st_name >= names.size())
      continue;
    const std::string_view rest = names.substr(symbol.st_name);
    return std::string(rest.substr(0, rest.find('\0')));
  }
  return "";
}

struct Frame {
  std::string library;
  std::string function;
};

Frame describe_frame(char* address) {
  Dl_info found{};
  link_map* object = nullptr;
  if (dladdr1(address, &found, reinterpret_cast<void**>(&object), RTLD_DL_LINKMAP) == 0) return {};
  std::string library = fs::path(found.dli_fname).filename();
  if (is_between_program_and_driver(library)) return {};
  const std::uint64_t offset = reinterpret_cast<std::uintptr_t>(address) - object->l_addr;
  const std::string symbol =
      found.dli_sname != nullptr
          ? found.dli_sname
          : function_in_file(*object->l_name != '\0' ? object->l_name : "/proc/self/exe", offset);
  return {std::move(library), symbol.empty() ? fmt::format("{:#x}", offset) : demangled(symbol)};
}

struct KnownFrames {
  ForkSafeMutex mutex;
  std::map<char*, Frame> by_address;
};

Frame frame_at(char* address) {
  auto& known = immortal<KnownFrames>();
  std::unique_lock lock(known.mutex);
  if (const auto found = known.by_address.find(address); found != known.by_address.end())
    return found->second;
  lock.unlock();  // The dynamic linker has a lock of its own, under which a constructor may launch.
  Frame frame = describe_frame(address);
  lock.lock();
  return known.by_address[address] = std::move(frame);
}

}  // namespace

std::string present_caller() {
  if (!hot::callers) return "";
  std::vector<std::string> libraries;
  std::vector<std::string> functions;
  for (char* address : call_addresses()) {
    const Frame frame = frame_at(address);
    if (frame.library.empty() || std::ranges::count(libraries, frame.library) > 0) continue;
    libraries.push_back(frame.library);
    functions.push_back(fmt::format("{} ({})", frame.function, frame.library));
    if (functions.size() == most_libraries) break;
  }
  return join(functions, " < ");
}

}  // namespace oclze::recorder
