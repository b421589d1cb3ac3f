#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "inspect/inspect.hpp"
#include "system/tool.hpp"

namespace oclze::inspect {
namespace {

constexpr system::Tool iga{"iga64",
                           "on Debian 12 it is in libigc-tools, and later in libigc2-tools",
                           std::chrono::minutes(2)};

Result<std::string> disassemble_as(const Platform& platform, const fs::path& file) {
  auto output = OCLZE_TRY(system::run_tool(iga, {"-d", "-p", std::string(platform.iga), file}));
  if (output.succeeded) return std::move(output.out);
  if (contains(to_lower(output.err), "platform")) {
    return make_error(ErrorKind::unsupported,
                      "this iga64 is too old for {}; a newer one is in libigc2-tools, or at "
                      "github.com/intel/intel-graphics-compiler/releases",
                      to_string(platform.architecture));
  }
  const std::string_view cause = trim(output.err);
  return make_error(ErrorKind::invalid_argument, "iga64 cannot read it as {} code: {}",
                    to_string(platform.architecture), cause.substr(0, cause.find('\n')));
}

/// Bare ISA does not say what it is for, but few platforms can decode another's code.
Result<std::string> disassemble_as_any(Kernel& kernel, const fs::path& file,
                                       Inspection& inspection) {
  std::vector<std::string_view> tried;
  std::vector<std::string> fitting;
  std::string assembly;
  for (const Platform& platform : platforms()) {
    if (std::ranges::count(tried, platform.iga) > 0) continue;
    tried.push_back(platform.iga);
    auto text = disassemble_as(platform, file);
    if (!text && text.error().kind == ErrorKind::system) return text;
    if (!text) continue;
    if (fitting.empty()) assembly = *std::move(text);
    fitting.emplace_back(platform.name);
  }
  if (fitting.empty()) {
    return make_error(ErrorKind::invalid_argument,
                      "it fits no GPU that this iga64 knows; --target names one, and a newer iga64 "
                      "is in libigc2-tools");
  }
  if (fitting.size() == 1) {
    kernel.set_platform(platform_named(fitting[0]));
  } else {
    inspection.note(fmt::format(
        "the code decodes as that of {}; it is shown as the first, unless --target names another",
        join(fitting, ", ")));
  }
  return assembly;
}

Result<std::string> assembly_of(Kernel& kernel, Inspection& inspection) {
  if (kernel.isa.empty()) {
    return make_error(ErrorKind::unsupported, "there is no code to show for {}",
                      kernel.target.value_or("kernels that were not dumped"));
  }
  const auto scratch = OCLZE_TRY(system::make_scratch_folder());
  const fs::path file = scratch->path() / "kernel.isa";
  OCLZE_TRY(write_new_file(file, {kernel.isa.data(), *kernel.code_bytes}));
  return kernel.platform != nullptr ? disassemble_as(*kernel.platform, file)
                                    : disassemble_as_any(kernel, file, inspection);
}

}  // namespace

void disassemble(Inspection& inspection) {
  for (Kernel& kernel : inspection.kernels) {
    if (kernel.assembly) continue;
    auto assembly = assembly_of(kernel, inspection);
    if (assembly) {
      kernel.assembly = *std::move(assembly);
    } else if (assembly.error().kind == ErrorKind::invalid_argument) {
      inspection.note(fmt::format("'{}': {}", kernel.symbol, assembly.error().message));
    } else {
      inspection.note(assembly.error().message);
    }
  }
}

}  // namespace oclze::inspect
