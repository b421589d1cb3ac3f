#include "sycl/objects.hpp"

#include <algorithm>

#include "base/add_once.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "system/tool.hpp"

namespace oclze::sycl {
namespace {

constexpr system::Tool icpx{
    "icpx",
    "an object file holds bitcode that only its own compiler reads, so name the linked file",
    std::chrono::minutes(30)};

/// The older driver of the compiler names a section after each target. The newer has one for all.
constexpr std::string_view bundle_prefix = "__CLANG_OFFLOAD_BUNDLE__sycl-";
constexpr std::string_view packed_section = ".llvm.offloading";
constexpr std::string_view portable_triple = "spir64-unknown-unknown";
constexpr std::string_view gpu_triple = "spir64_gen-unknown-unknown";

/// Gives the targets of the bitcode that suit an Intel GPU, as -fsycl-targets names them.
std::vector<std::string> targets_in(const binary::Elf& elf) {
  std::vector<std::string> targets;
  for (const binary::Section& section : elf.sections) {
    if (section.name == packed_section) {
      if (contains(as_text(section.bytes), portable_triple))
        add_once(targets, std::string("spir64"));
      if (contains(as_text(section.bytes), gpu_triple))
        add_once(targets, std::string("spir64_gen"));
    }
    if (!section.name.starts_with(bundle_prefix)) continue;
    const std::string_view triple = section.name.substr(bundle_prefix.size());
    if (triple == portable_triple) add_once(targets, std::string("spir64"));
    if (triple == gpu_triple) add_once(targets, std::string("spir64_gen"));
    if (triple.starts_with(std::string(gpu_triple) + '-'))
      add_once(targets, fmt::format("intel_gpu_{}", triple.substr(gpu_triple.size() + 1)));
  }
  return targets;
}

}  // namespace

bool has_bitcode(const binary::Elf& elf) { return elf.type == ET_REL && !targets_in(elf).empty(); }

Result<std::string> link_device_code(ByteView file, const binary::Elf& elf,
                                     const std::vector<std::string>& gpus) {
  constexpr std::size_t largest = std::size_t{4} << 30;
  const auto scratch = OCLZE_TRY(system::make_scratch_folder());
  const fs::path object = scratch->path() / "object.o";
  const fs::path linked = scratch->path() / "linked.o";
  OCLZE_TRY(write_new_file(object, file));
  std::vector<std::string> arguments{"-fsycl", "-fsycl-link", object, "-o", linked};
  if (elf.find(packed_section) != nullptr) arguments.emplace_back("--offload-new-driver");
  auto targets = targets_in(elf);
  if (std::ranges::count(targets, "spir64") > 0) {
    targets = {"spir64"};
  } else if (std::ranges::count(targets, "spir64_gen") > 0) {
    if (gpus.empty()) {
      return make_error(ErrorKind::invalid_argument,
                        "say which GPU to compile it for, as in --target dg2");
    }
    targets = {"spir64_gen"};
    arguments.insert(arguments.end(), {"-Xs", "-device " + join(gpus, ",")});
  }
  arguments.push_back("-fsycl-targets=" + join(targets, ","));
  const auto output = OCLZE_TRY(system::run_tool(icpx, arguments));
  if (output.succeeded) return read_file(linked, largest);
  Error error = make_error(ErrorKind::build_failed, "icpx cannot link its device code");
  error.build_log = output.out + output.err;
  return error;
}

}  // namespace oclze::sycl
