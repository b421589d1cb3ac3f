#include "ocl/cached_programs.hpp"

#include <map>
#include <mutex>

#include <oclze/ocl/kernel.hpp>

#include "base/fork_safe_mutex.hpp"
#include "base/immortal.hpp"
#include "base/text.hpp"
#include "ocl/info.hpp"
#include "ocl/kernel.hpp"
#include "ocl/owned.hpp"

namespace oclze::ocl {
namespace {

struct CachedProgram {
  /// OpenCL does not say when a program goes, so this tells it from a later one at its address.
  std::string description;
  std::string log;
  std::string arguments;
};

struct CachedPrograms {
  ForkSafeMutex mutex;
  std::map<cl_program, CachedProgram> by_address;
};

std::string describe(const Dispatch& cl, cl_program program, cl_device_id device) {
  const auto status = info<cl_build_status>(cl, program, device, CL_PROGRAM_BUILD_STATUS);
  return fmt::format("{} {} {} {} {}", status.value_or(CL_BUILD_NONE),
                     info<std::string>(cl, program, CL_PROGRAM_SOURCE).value_or("").size(),
                     info<std::string>(cl, program, CL_PROGRAM_KERNEL_NAMES).value_or(""),
                     info<std::string>(cl, program, device, CL_PROGRAM_BUILD_OPTIONS).value_or(""),
                     info<std::string>(cl, program, device, CL_PROGRAM_BUILD_LOG).value_or(""));
}

std::optional<CachedProgram> recall(const Dispatch& cl, cl_program program) {
  auto& programs = immortal<CachedPrograms>();
  std::unique_lock lock(programs.mutex);
  const auto found = programs.by_address.find(program);
  if (found == programs.by_address.end()) return std::nullopt;
  CachedProgram cached = found->second;
  lock.unlock();

  const auto devices = info<std::vector<cl_device_id>>(cl, program, CL_PROGRAM_DEVICES);
  if (!devices) return cached;  // Intel's CPU runtime disowns a program that only kernels hold.
  if (devices->size() != 1 || describe(cl, program, devices->front()) != cached.description) {
    return std::nullopt;
  }
  return cached;
}

// An argument's line is its kernel, kind, type and name, between tabs.
constexpr std::string_view unknown = "?";

ArgumentInfo argument_from(const std::vector<std::string>& fields) {
  const auto known = [](const std::string& text) {
    return text == unknown ? std::nullopt : std::optional(text);
  };
  ArgumentInfo argument{.name = known(fields[3]), .type_name = known(fields[2])};
  for (int kind = 0; kind <= static_cast<int>(ArgumentKind::pipe); ++kind) {
    if (to_string(ArgumentKind{kind}) == fields[1]) argument.kind = ArgumentKind{kind};
  }
  return argument;
}

}  // namespace

std::string list_arguments(const Dispatch& cl, cl_program program) {
  std::string lines;
  for (const auto& name : kernel_names(cl, program).value_or({})) {
    const auto kernel = OCLZE_CL_CREATE(cl, clCreateKernel, program, name.c_str());
    if (!kernel) continue;
    for (const ArgumentInfo& argument : kernel_arguments(cl, kernel->get()).value_or({})) {
      lines += fmt::format("{}\t{}\t{}\t{}\n", name, to_string(argument.kind),
                           argument.type_name ? *argument.type_name : unknown,
                           argument.name ? *argument.name : unknown);
    }
  }
  return lines;
}

void remember_cached_program(const Dispatch& cl, cl_program program, cl_device_id device,
                             const cache::Entry& entry) {
  CachedProgram cached{describe(cl, program, device), entry.log, entry.arguments};
  auto& programs = immortal<CachedPrograms>();
  const std::lock_guard lock(programs.mutex);
  programs.by_address[program] = std::move(cached);
}

void forget_cached_program(cl_program program) {
  auto& programs = immortal<CachedPrograms>();
  const std::lock_guard lock(programs.mutex);
  programs.by_address.erase(program);
}

Result<std::string> log_of(const Dispatch& cl, cl_program program, cl_device_id device) {
  auto own_log = OCLZE_TRY(info<std::string>(cl, program, device, CL_PROGRAM_BUILD_LOG));
  const auto cached = recall(cl, program);
  return cached ? cached->log : own_log;
}

std::vector<ArgumentInfo> cached_arguments(const Dispatch& cl, cl_kernel kernel) {
  const auto cached = recall(cl, info<cl_program>(cl, kernel, CL_KERNEL_PROGRAM).value_or(nullptr));
  if (!cached) return {};
  const std::string name = info<std::string>(cl, kernel, CL_KERNEL_FUNCTION_NAME).value_or("");
  std::vector<ArgumentInfo> arguments;
  for (const auto& line : split(cached->arguments, "\n")) {
    const auto fields = split(line, "\t");
    if (fields.size() == 4 && fields[0] == name) arguments.push_back(argument_from(fields));
  }
  return arguments;
}

}  // namespace oclze::ocl
