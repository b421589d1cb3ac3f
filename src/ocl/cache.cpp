#include "ocl/cache.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "device/selection.hpp"
#include "ocl/binary.hpp"
#include "ocl/cached_programs.hpp"
#include "ocl/device.hpp"
#include "ocl/info.hpp"

namespace oclze::ocl {
namespace {

Result<Owned<cl_program>> load_binary(const Dispatch& cl, cl_context context, cl_device_id device,
                                      ByteView binary, std::string_view options) {
  auto program = OCLZE_TRY(create_from_binary(cl, context, device, binary));
  forget_cached_program(program.get());
  OCLZE_TRY(OCLZE_CL_CALL(cl, clBuildProgram, program.get(), 1, &device,
                          std::string(options).c_str(), nullptr, nullptr));
  return program;
}

}  // namespace

Result<cache::Compiler> compiler_of(const Dispatch& cl, cl_device_id device) {
  cache::Compiler compiler{OCLZE_TRY(device_info(cl, device))};
  // Every object of an installable driver starts with the address of that driver's function table.
  compiler.library = cache::library_at(*reinterpret_cast<const void* const*>(device));
  // PoCL leaves most of its work until a launch, and does all of it to give a binary.
  compiler.binaries_are_slow = compiler.device.platform == pocl_platform;
  return compiler;
}

Result<cache::Entry> entry_of(const Dispatch& cl, cl_context context, cl_program program,
                              cl_device_id device, const ProgramInput& input,
                              std::span<const ProgramInput> linked) {
  cache::Entry entry{OCLZE_TRY(program_binary(cl, program, device))};
  entry.log = OCLZE_TRY(info<std::string>(cl, program, device, CL_PROGRAM_BUILD_LOG));
  entry.arguments = list_arguments(cl, program);
  // Whoever gives this option may ask the driver itself, which need not answer for a binary.
  const auto wants_info = [](const ProgramInput& unit) {
    return contains(unit.options, "-cl-kernel-arg-info");
  };
  if (wants_info(input) || std::ranges::any_of(linked, wants_info)) {
    const auto copy = OCLZE_TRY(load_binary(cl, context, device, entry.binary, input.options));
    if (list_arguments(cl, copy.get()) != entry.arguments) {
      return make_error(ErrorKind::unsupported, "the binary has no argument info");
    }
  }
  return entry;
}

Owned<cl_program> load_entry(const Dispatch& cl, cl_context context, cl_device_id device,
                             const cache::Entry& entry, std::string_view options) {
  auto program = load_binary(cl, context, device, entry.binary, options);
  if (!program) return nullptr;
  remember_cached_program(cl, program->get(), device, entry);
  return *std::move(program);
}

}  // namespace oclze::ocl
