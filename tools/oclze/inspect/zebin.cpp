// Intel's current format: an ELF file with a section of code for each kernel, and YAML about them.
#include <elf.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <cstdio>

#include "base/kernel_names.hpp"
#include "base/text.hpp"
#include "binary/elf.hpp"
#include "binary/intel.hpp"
#include "binary/reader.hpp"
#include "binary/scratch.hpp"
#include "device/architecture.hpp"
#include "inspect/formats.hpp"

namespace oclze::inspect {
namespace {

enum NoteType { product_family = 1, core_family = 2, ip_version = 6 };
using Notes = std::map<std::uint32_t, std::uint32_t>;

Result<Notes> notes_in(const binary::Elf& elf) {
  const auto* section = elf.find(".note.intelgt.compat");
  const ByteView notes = section != nullptr ? section->bytes : ByteView();
  const auto padded = [](std::uint64_t size) { return (size + 3) / 4 * 4; };
  Notes numbers;
  for (std::uint64_t offset = 0; offset < notes.size();) {
    const auto note = OCLZE_TRY(binary::read_at<Elf64_Nhdr>(notes, offset));
    offset += sizeof note + padded(note.n_namesz);
    if (note.n_descsz == 4 && note.n_type <= ip_version) {
      numbers[note.n_type] = OCLZE_TRY(binary::read_at<std::uint32_t>(notes, offset));
    }
    offset += padded(note.n_descsz);
  }
  return numbers;
}

const Platform* platform_in(Notes numbers) {
  for (const Platform* platform : {platform_of(architecture_of(numbers[ip_version])),
                                   platform_of_product(numbers[product_family])}) {
    if (platform != nullptr) return platform;
  }
  return platform_of_core(numbers[core_family]);
}

template <class T = std::uint32_t>
std::optional<T> member(const YAML::Node& node, const char* key) {
  return node[key] ? std::optional(node[key].as<T>()) : std::nullopt;
}

/// Before version 1.39, the use of scratch memory shows only in which slot it has.
bool states_spills(const YAML::Node& description) {
  std::pair<int, int> version;
  const std::string text = member<std::string>(description, "version").value_or("");
  std::sscanf(text.c_str(), "%4d.%4d", &version.first, &version.second);
  return version >= std::pair(1, 39);
}

/// Sets a kernel's memory figures. The format leaves out a figure that is zero.
void add_memory(const YAML::Node& entry, bool spills_are_stated, Kernel& kernel) {
  const YAML::Node environment = entry["execution_env"];
  std::uint64_t spill = member(environment, "spill_size").value_or(0);
  std::uint64_t in_scratch = member(environment, "private_size").value_or(0);
  std::uint64_t in_global = 0;
  for (const YAML::Node& buffer : entry["per_thread_memory_buffers"]) {
    std::uint64_t size = member(buffer, "size").value_or(0);
    if (member<bool>(buffer, "is_simt_thread").value_or(false))
      size *= kernel.resources.simd_width.value_or(1);
    if (member<std::string>(buffer, "type") == "global") {
      in_global = size;
    } else if (!spills_are_stated) {
      (member(buffer, "slot").value_or(0) == 0 ? spill : in_scratch) = size;
    }
  }
  kernel.resources.local_bytes = member(environment, "slm_size").value_or(0);
  kernel.resources.private_bytes = in_scratch > 0 ? in_scratch : in_global;
  kernel.resources.driver_spill_bytes = spill;
  binary::settle_scratch(kernel.resources, kernel.isa, spills_are_stated);
}

Result<Kernels> describe(const YAML::Node& description, const Platform* platform,
                         binary::IsaByKernel code, std::map<std::string_view, Anchors> anchors) {
  Kernels kernels;
  for (const YAML::Node& entry : description["kernels"]) {
    Kernel& kernel = kernels.emplace_back(Kernel{entry["name"].as<std::string>()});
    const auto own_code = code.extract(kernel.symbol);
    if (!own_code) {
      return make_error(ErrorKind::invalid_argument, "the binary is damaged: '{}' has no code",
                        kernel.symbol);
    }
    kernel.set_platform(platform);
    kernel.set_isa(own_code.mapped());
    const YAML::Node environment = entry["execution_env"];
    if (const auto own = anchors.find(".text." + kernel.symbol); own != anchors.end())
      kernel.anchors = std::move(own->second);
    for (const char* key : thread_start_keys)
      kernel.anchors.add_thread_start(member(environment, key).value_or(0), key);
    kernel.resources.simd_width = member(environment, "simd_size");
    kernel.resources.registers = member(environment, "grf_count");
    const auto group =
        member<std::array<std::uint16_t, 3>>(environment, "required_work_group_size");
    if (group && (*group)[0] != 0)
      kernel.group_size = std::uint64_t{(*group)[0]} * (*group)[1] * (*group)[2];
    add_memory(entry, states_spills(description), kernel);
  }
  code.erase(std::string(shared_code_kernel));
  if (code.empty()) return kernels;
  return make_error(ErrorKind::invalid_argument, "the binary is damaged: nothing describes '{}'",
                    code.begin()->first);
}

}  // namespace

Result<Kernels> read_zebin(ByteView file) {
  const auto elf = OCLZE_TRY(binary::read_elf(file));
  const auto* info = elf.find(".ze_info");
  if (info == nullptr) {
    return make_error(ErrorKind::unsupported,
                      "the binary holds no Intel GPU code: it has no .ze_info");
  }
  if (info->bytes.size() > largest_text) {
    return make_error(ErrorKind::invalid_argument,
                      "its .ze_info is larger than the limit of {} bytes", largest_text);
  }
  std::uint64_t total = 0;
  for (const auto& section : elf.sections) total += section.bytes.size();
  if (total > file.size())
    return make_error(ErrorKind::invalid_argument, "the binary is damaged: its sections overlap");

  Notes notes = OCLZE_TRY(notes_in(elf));
  auto code = OCLZE_TRY(binary::find_isa(file));
  auto anchors = OCLZE_TRY(anchors_in(elf));
  const std::string_view text = as_text(info->bytes);
  const std::size_t end = text.find('\0');
  if (text.find_first_not_of('\0', end) != std::string_view::npos) {
    return make_error(ErrorKind::invalid_argument,
                      "the binary's .ze_info is damaged: it has a NUL at byte {}", end);
  }
  try {
    auto kernels = OCLZE_TRY(describe(YAML::Load(std::string(text.substr(0, end))),
                                      platform_in(notes), std::move(code), std::move(anchors)));
    for (Kernel& kernel : kernels) {
      if (notes[ip_version] != 0)
        kernel.ip_version = to_string(decode_ip_version(notes[ip_version]));
    }
    return kernels;
  } catch (const YAML::Exception& error) {
    return make_error(ErrorKind::invalid_argument, "the binary's .ze_info is damaged: {}",
                      error.what());
  }
}

}  // namespace oclze::inspect
