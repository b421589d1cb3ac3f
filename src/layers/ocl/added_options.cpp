// Adds the user's options to every build. The program is still told its own options, and is given
// binaries that lack the added ones: it may store those, and load them in a later run without
// oclze.

#include <mutex>

#include "base/build_options.hpp"
#include "layers/common/changes.hpp"
#include "layers/common/recorder.hpp"
#include "layers/common/references.hpp"
#include "layers/ocl/answer.hpp"
#include "layers/ocl/builds.hpp"
#include "layers/ocl/programs.hpp"
#include "ocl/dump.hpp"
#include "ocl/owned.hpp"

namespace oclze::ocl_layer::added_options {
namespace {

namespace changes = recorder::changes;

Table next;

/// A build as the program asked for it.
class Asked {
 public:
  std::string options;
  std::vector<cl_device_id> devices;
  /// False for a compilation, whose object is not made again.
  bool is_build = false;

  /// Gives null if the program does not build without the added options.
  cl_program unchanged_build(cl_program program) {
    std::call_once(
        once_, [&] { unchanged_ = is_build ? build_again(program).value_or(nullptr) : nullptr; });
    return unchanged_.get();
  }

 private:
  Result<ocl::Owned<cl_program>> build_again(cl_program program) const {
    const auto code =
        ocl::code_of(driver, program).value_or(std::pair(InputKind::source, Bytes(1)));
    cl_context context = OCLZE_TRY(ocl::info<cl_context>(driver, program, CL_PROGRAM_CONTEXT));
    const char* text = reinterpret_cast<const char*>(code.second.data());
    const size_t size = code.second.size();
    auto copy = OCLZE_TRY(
        code.first == InputKind::source
            ? OCLZE_CL_CREATE(driver, clCreateProgramWithSource, context, 1U, &text, &size)
            : OCLZE_CL_CREATE(driver, clCreateProgramWithIL, context, text, size));
    for (const auto& each : known_programs().get(program).constants)
      driver.clSetProgramSpecializationConstant(copy.get(), each.id, each.size, &each.bits);
    OCLZE_TRY(OCLZE_CL_CALL(driver, clBuildProgram, copy.get(),
                            static_cast<cl_uint>(devices.size()), devices.data(), options.c_str(),
                            nullptr, nullptr));
    return copy;
  }

  std::once_flag once_;
  ocl::Owned<cl_program> unchanged_;
};

auto& asked_builds() { return immortal<recorder::ByHandle<cl_program, std::shared_ptr<Asked>>>(); }
auto& program_references() { return immortal<recorder::References<cl_program>>(); }

void account_for(cl_int status, cl_program program, Asked& asked) {
  const changes::Account& account = changes::options_account();
  if (status == CL_SUCCESS) return account.applied();
  const bool is_bad_option =
      status == CL_INVALID_BUILD_OPTIONS || status == CL_INVALID_COMPILER_OPTIONS;
  // A program may try a build that fails whatever the options are.
  if (asked.is_build ? asked.unchanged_build(program) == nullptr : !is_bad_option) return;
  account.failed(
      fmt::format("a build fails with them, by {}\n{}", ocl::status_name(status),
                  ocl::info<std::string>(driver, program, asked.devices.at(0), CL_PROGRAM_BUILD_LOG)
                      .value_or("")));
}

/// `call(options)` makes the program's call.
template <class Call>
cl_int with_added(cl_program program, cl_uint count, const cl_device_id* devices,
                  const char* options, bool is_build, const Call& call) {
  std::shared_ptr<Asked> asked;
  std::shared_ptr<Asked> earlier;
  std::string all;
  recorder::shielded([&] {
    if (!ocl::code_of(driver, program))
      return changes::options_account().left_out(
          "a program came from a binary, which options cannot change");
    auto made = std::make_shared<Asked>();
    made->options = options != nullptr ? options : "";
    made->devices = devices_of(program, count, devices);
    made->is_build = is_build;
    all = with_options(made->options, changes::added_options());
    earlier = asked_builds().set(program, made);
    asked = std::move(made);
  });
  if (!asked) return call(options);
  // The build's callback may release the program.
  driver.clRetainProgram(program);
  const cl_int status = call(all.c_str());
  // After such a refusal the program keeps its last build.
  const bool is_refused =
      status == CL_INVALID_OPERATION || status == CL_INVALID_VALUE || status == CL_INVALID_DEVICE;
  recorder::shielded([&] {
    if (is_refused) asked_builds().set(program, earlier);
    if (!is_refused) account_for(status, program, *asked);
  });
  driver.clReleaseProgram(program);
  return status;
}

cl_int program_info(cl_program program, cl_program_info name, size_t capacity, void* value,
                    size_t* size) {
  std::shared_ptr<Asked> asked;
  cl_program unchanged = nullptr;
  recorder::shielded([&] {
    if (name == CL_PROGRAM_BINARY_SIZES || name == CL_PROGRAM_BINARIES)
      asked = asked_builds().get(program);
    if (asked) unchanged = asked->unchanged_build(program);
  });
  return unchanged != nullptr ? driver.clGetProgramInfo(unchanged, name, capacity, value, size)
                              : next.clGetProgramInfo(program, name, capacity, value, size);
}

cl_int build_info(cl_program program, cl_device_id device, cl_program_build_info name,
                  size_t capacity, void* value, size_t* size) {
  const auto asked = name == CL_PROGRAM_BUILD_OPTIONS ? asked_builds().get(program) : nullptr;
  if (!asked || std::ranges::count(asked->devices, device) == 0)
    return next.clGetProgramBuildInfo(program, device, name, capacity, value, size);
  return Answer{capacity, value, size}.give({asked->options.c_str(), asked->options.size() + 1});
}

}  // namespace

void add_to(Table& table) {
  if (changes::added_options().empty()) return;
  next = table;
  table.clBuildProgram = [](cl_program program, cl_uint count, const cl_device_id* devices,
                            const char* options, auto... rest) {
    return with_added(program, count, devices, options, true, [&](const char* all) {
      return next.clBuildProgram(program, count, devices, all, rest...);
    });
  };
  table.clCompileProgram = [](cl_program program, cl_uint count, const cl_device_id* devices,
                              const char* options, auto... rest) {
    return with_added(program, count, devices, options, false, [&](const char* all) {
      return next.clCompileProgram(program, count, devices, all, rest...);
    });
  };
  table.clGetProgramInfo = program_info;
  table.clGetProgramBuildInfo = build_info;
  table.clRetainProgram = [](cl_program program) {
    recorder::shielded([&] { program_references().retain(program); });
    return next.clRetainProgram(program);
  };
  table.clReleaseProgram = [](cl_program program) {
    recorder::shielded([&] {
      if (program_references().release(program)) asked_builds().take(program);
    });
    return next.clReleaseProgram(program);
  };
}

}  // namespace oclze::ocl_layer::added_options
