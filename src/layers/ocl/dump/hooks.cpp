#include <thread>

#include "layers/common/recorder.hpp"
#include "layers/ocl/builds.hpp"
#include "layers/ocl/dump/job.hpp"
#include "layers/ocl/dump_ids.hpp"
#include "layers/ocl/programs.hpp"

namespace oclze::ocl_layer::dumping {
namespace {

Table next;

/// Forgets the older program that may have had the address of this new one.
cl_program as_new(cl_program program) {
  recorder::shielded([&] { programs().take(program); });
  return program;
}

/// Stands between the driver and the program's callback, to dump a build that ends in the
/// background.
struct Notification {
  Notification(std::shared_ptr<Job> its_job, BuildCallback function, void* argument, bool is_link)
      : job(std::move(its_job)), callback(function), data(argument), makes_a_program(is_link) {}

  std::shared_ptr<Job> job;
  BuildCallback callback;
  void* data;
  bool makes_a_program;
  std::thread::id caller = std::this_thread::get_id();
  std::atomic<bool> has_returned = false;
  /// The program, if the driver called back from within the call. It is retained, since the
  /// program's callback may release it.
  cl_program held = nullptr;
};

void notify(cl_program program, void* owner) {
  using Owner = std::shared_ptr<Notification>;
  const Owner notification = *std::unique_ptr<Owner>(static_cast<Owner*>(owner));
  if (notification->makes_a_program)
    recorder::shielded([&] { programs().set(program, {.job = notification->job}); });
  // Within the call, the driver may hold locks that a dump would need.
  if (std::this_thread::get_id() != notification->caller || notification->has_returned) {
    recorder::shielded([&] { notification->job->finish(program); });
  } else if (program != nullptr && driver.clRetainProgram(program) == CL_SUCCESS) {
    notification->held = program;
  }
  notification->callback(program, notification->data);
}

/// `start()` gives the Job. `call(callback, data)` makes the driver's call, and gives its program
/// and status.
template <class Start, class Call>
std::pair<cl_program, cl_int> dumped(Step step, BuildCallback callback, void* data, Start&& start,
                                     Call&& call) {
  std::shared_ptr<Job> job;
  std::shared_ptr<Notification> notification;
  void* owner = nullptr;
  recorder::shielded([&] {
    job = start();
    if (callback == nullptr) return;
    notification = std::make_shared<Notification>(job, callback, data, step == Step::link);
    owner = new std::shared_ptr(notification);
  });
  const std::pair<cl_program, cl_int> outcome =
      owner != nullptr ? call(notify, owner) : call(callback, data);
  if (callback == nullptr && step == Step::link) as_new(outcome.first);
  if (notification) notification->has_returned = true;
  cl_program held = notification ? notification->held : nullptr;

  // Once another thread may have called back, the program is not ours to touch.
  recorder::shielded([&] {
    cl_program program = callback == nullptr ? outcome.first : held;
    if (job && (program != nullptr || outcome.second != CL_SUCCESS))
      job->finish(program, outcome.second);
  });
  if (held != nullptr) driver.clReleaseProgram(held);
  return outcome;
}

cl_int build_program(cl_program program, cl_uint count, const cl_device_id* devices,
                     const char* options, BuildCallback callback, void* data) {
  const auto start = [&] {
    return Job::in_place(Step::build, program, devices_of(program, count, devices), options, {});
  };
  const auto call = [&](BuildCallback function, void* argument) {
    return std::pair(program,
                     next.clBuildProgram(program, count, devices, options, function, argument));
  };
  return dumped(Step::build, callback, data, start, call).second;
}

cl_int compile_program(cl_program program, cl_uint count, const cl_device_id* devices,
                       const char* options, cl_uint header_count, const cl_program* headers,
                       const char** names, BuildCallback callback, void* data) {
  const auto start = [&] {
    return Job::in_place(Step::compile, program, devices_of(program, count, devices), options,
                         headers_of(header_count, headers, names));
  };
  const auto call = [&](BuildCallback function, void* argument) {
    return std::pair(program, next.clCompileProgram(program, count, devices, options, header_count,
                                                    headers, names, function, argument));
  };
  return dumped(Step::compile, callback, data, start, call).second;
}

cl_program link_program(cl_context context, cl_uint count, const cl_device_id* devices,
                        const char* options, cl_uint input_count, const cl_program* inputs,
                        BuildCallback callback, void* data, cl_int* wanted_status) {
  const auto start = [&] {
    const std::span given(inputs, inputs != nullptr ? input_count : 0);
    return Job::linking(given, devices_of(given.empty() ? nullptr : given[0], count, devices),
                        options);
  };
  const auto call = [&](BuildCallback function, void* argument) {
    cl_int status = CL_SUCCESS;
    cl_program linked = next.clLinkProgram(context, count, devices, options, input_count, inputs,
                                           function, argument, &status);
    return std::pair(linked, status);
  };
  const auto [linked, status] = dumped(Step::link, callback, data, start, call);
  if (wanted_status != nullptr) *wanted_status = status;
  return linked;
}

cl_program create_from_binaries(cl_context context, cl_uint count, const cl_device_id* devices,
                                const size_t* sizes, const unsigned char** binaries,
                                cl_int* statuses, cl_int* status) {
  cl_program program = as_new(
      next.clCreateProgramWithBinary(context, count, devices, sizes, binaries, statuses, status));
  recorder::shielded([&] {
    for (cl_uint i = 0; program != nullptr && i < count; ++i) {
      auto unit = std::make_shared<helper::Unit>(
          helper::Unit{InputKind::binary, {binaries[i], binaries[i] + sizes[i]}});
      programs().change(program,
                        [&](auto& known) { known.binaries[devices[i]] = std::move(unit); });
    }
  });
  return program;
}

/// Lets go of a program's inputs. Its kernels may still need its ids.
cl_int release_program(cl_program program) {
  recorder::shielded([&] {
    if (ocl::info<cl_uint>(driver, program, CL_PROGRAM_REFERENCE_COUNT).value_or(0) != 1) return;
    programs().change(program,
                      [](auto& known) { known = {.dump_ids = std::move(known.dump_ids)}; });
  });
  return next.clReleaseProgram(program);
}

std::optional<std::uint64_t> find_id(cl_kernel kernel, cl_device_id device) {
  cl_program program = ocl::info<cl_program>(driver, kernel, CL_KERNEL_PROGRAM).value_or(nullptr);
  // A program can see that a build in the background is over before the driver has called back.
  if (const auto job = programs().get(program).job.lock()) job->finish(program);
  return nearest_entry(programs().get(program).dump_ids, device);
}

}  // namespace

void add_to(Table& table) {
  if (!dump::wanted()) return;
  next = table;
  find_dump_id = find_id;
  table.clBuildProgram = build_program;
  table.clCompileProgram = compile_program;
  table.clLinkProgram = link_program;
  table.clReleaseProgram = release_program;
  table.clCreateProgramWithBinary = create_from_binaries;
  table.clCreateProgramWithSource = [](auto... args) {
    return as_new(next.clCreateProgramWithSource(args...));
  };
  table.clCreateProgramWithBuiltInKernels = [](auto... args) {
    return as_new(next.clCreateProgramWithBuiltInKernels(args...));
  };
  table.clCreateProgramWithIL = [](auto... args) {
    return as_new(next.clCreateProgramWithIL(args...));
  };
  table.by_name.clCreateProgramWithILKHR = [](auto... args) {
    return as_new(next.by_name.clCreateProgramWithILKHR(args...));
  };
}

}  // namespace oclze::ocl_layer::dumping
