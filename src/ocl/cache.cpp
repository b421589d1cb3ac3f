#include "ocl/cache.hpp"

#include <map>
#include <mutex>

#include <oclze/ocl/kernel.hpp>

#include "base/immortal.hpp"
#include "base/text.hpp"
#include "ocl/binary.hpp"
#include "ocl/device.hpp"
#include "ocl/info.hpp"
#include "ocl/kernel.hpp"

namespace oclze::ocl {
namespace {

/// The logs of the programs that came from the cache. OpenCL does not say when a program goes, so
/// each has a description by which to tell it from a later one at its address.
struct CachedLogs {
  struct Log {
    std::string description;
    std::string text;
  };
  std::mutex mutex;
  std::map<cl_program, Log> by_program;
};

std::string describe(const Dispatch& cl, cl_program program, cl_device_id device) {
  return fmt::format(
      "{} {} {} {} {}", info<std::string>(cl, program, CL_PROGRAM_SOURCE).value_or("").size(),
      info<cl_build_status>(cl, program, device, CL_PROGRAM_BUILD_STATUS).value_or(CL_BUILD_NONE),
      info<std::string>(cl, program, CL_PROGRAM_KERNEL_NAMES).value_or(""),
      info<std::string>(cl, program, device, CL_PROGRAM_BUILD_OPTIONS).value_or(""),
      info<std::string>(cl, program, device, CL_PROGRAM_BUILD_LOG).value_or(""));
}

Result<Owned<cl_program>> load_binary(const Dispatch& cl, cl_context context, cl_device_id device,
                                      ByteView binary, std::string_view options) {
  auto program = OCLZE_TRY(create_from_binary(cl, context, device, binary));
  OCLZE_TRY(OCLZE_CL_CALL(cl, clBuildProgram, program.get(), 1, &device,
                          std::string(options).c_str(), nullptr, nullptr));
  return program;
}

Result<std::string> describe_arguments(const Dispatch& cl, cl_program program) {
  std::string description;
  const auto names = OCLZE_TRY(kernel_names(cl, program));
  for (const auto& name : names) {
    const auto kernel = OCLZE_TRY(OCLZE_CL_CREATE(cl, clCreateKernel, program, name.c_str()));
    const auto arguments = OCLZE_TRY(kernel_arguments(kernel.get()));
    for (const ArgumentInfo& argument : arguments) {
      description += fmt::format("{} {} {};", to_string(argument.kind),
                                 argument.type_name.value_or(""), argument.name.value_or(""));
    }
  }
  return description;
}

}  // namespace

Result<cache::Compiler> compiler_of(const Dispatch& cl, cl_device_id device) {
  cache::Compiler compiler{OCLZE_TRY(device_info(cl, device))};
  // Every object of an installable driver starts with the address of that driver's function table.
  compiler.library = cache::library_at(*reinterpret_cast<const void* const*>(device));
  // PoCL leaves most of its work until a launch, and does all of it to give a binary.
  compiler.binaries_are_slow = compiler.device.platform == "Portable Computing Language";
  return compiler;
}

Result<cache::Entry> entry_of(const Dispatch& cl, cl_context context, cl_program program,
                              cl_device_id device, std::string_view options) {
  cache::Entry entry{OCLZE_TRY(program_binary(cl, program, device))};
  entry.log = OCLZE_TRY(info<std::string>(cl, program, device, CL_PROGRAM_BUILD_LOG));
  // OpenCL promises argument info only for a program from source, though many binaries keep it.
  if (contains(options, "-cl-kernel-arg-info")) {
    const auto copy = OCLZE_TRY(load_binary(cl, context, device, entry.binary, options));
    if (if_known(describe_arguments(cl, copy.get())) != if_known(describe_arguments(cl, program))) {
      return make_error(ErrorKind::unsupported, "the binary has no argument info");
    }
  }
  return entry;
}

Owned<cl_program> load_entry(const Dispatch& cl, cl_context context, cl_device_id device,
                             const cache::Entry& entry, std::string_view options) {
  auto program = load_binary(cl, context, device, entry.binary, options);
  if (!program) return nullptr;
  CachedLogs::Log log{describe(cl, program->get(), device), entry.log};
  auto& logs = immortal<CachedLogs>();
  const std::lock_guard lock(logs.mutex);
  logs.by_program[program->get()] = std::move(log);
  return *std::move(program);
}

Result<std::string> log_of(const Dispatch& cl, cl_program program, cl_device_id device) {
  auto own_log = OCLZE_TRY(info<std::string>(cl, program, device, CL_PROGRAM_BUILD_LOG));
  auto& logs = immortal<CachedLogs>();
  std::unique_lock lock(logs.mutex);
  const auto found = logs.by_program.find(program);
  if (found == logs.by_program.end()) return own_log;
  const CachedLogs::Log log = found->second;
  lock.unlock();
  return log.description == describe(cl, program, device) ? log.text : own_log;
}

void forget_cached_log(cl_program program) {
  auto& logs = immortal<CachedLogs>();
  const std::lock_guard lock(logs.mutex);
  logs.by_program.erase(program);
}

}  // namespace oclze::ocl
