#include "layers/ocl/dump/job.hpp"

#include <algorithm>

#include "base/immortal.hpp"
#include "layers/common/recorder.hpp"
#include "layers/helper/spawn.hpp"
#include "layers/ocl/programs.hpp"
#include "ocl/discovery.hpp"
#include "ocl/dump.hpp"
#include "ocl/info.hpp"

namespace oclze::ocl_layer::dumping {
namespace {

/// Gives what a program that exists already stands for, or nothing if that is not known.
Units units_of(const ProgramFacts& facts, cl_device_id device) {
  if (facts.binaries.empty()) return facts.units;
  // A sub-device has its parent's binary.
  const auto found = facts.binaries.find(device);
  return {(found != facts.binaries.end() ? found : facts.binaries.begin())->second};
}

/// Tells the user why a figure is missing from the dump.
Result<std::string> ask_helper(helper::Request request, cl_device_id device, const char* what) {
  const auto identity = OCLZE_TRY(ocl::identify(driver, device));
  request.platform = identity.platform;
  request.device = identity.name;
  auto answer = helper::ask(request);
  if (!answer)
    recorder::note(fmt::format("the dump lacks {} of a build: {}", what, answer.error().message));
  return answer;
}

}  // namespace

recorder::ByHandle<cl_program, ProgramFacts>& programs() {
  return immortal<recorder::ByHandle<cl_program, ProgramFacts>>();
}

std::shared_ptr<Job> Job::in_place(Step step, cl_program program,
                                   const std::vector<cl_device_id>& devices, const char* options,
                                   std::vector<IncludedFile> headers) {
  auto job = std::make_shared<Job>();
  job->step_ = step;
  job->options_ = options != nullptr ? options : "";
  const ProgramFacts facts = programs().get(program);
  auto code = facts.binaries.empty() ? ocl::code_of(driver, program) : std::nullopt;
  Units own;
  if (code) {
    own = {std::make_shared<helper::Unit>(
        helper::Unit{code->first, std::move(code->second), job->options_, std::move(headers),
                     code->first == InputKind::spirv ? known_programs().get(program).constants
                                                     : SpecializationConstants()})};
  }
  for (cl_device_id device : devices) job->add_device(device, code ? own : units_of(facts, device));
  programs().change(program, [&](auto& known) { known.job = job; });
  job->start_ns_ = host_time_ns();
  return job;
}

std::shared_ptr<Job> Job::linking(std::span<const cl_program> inputs,
                                  const std::vector<cl_device_id>& devices, const char* options) {
  auto job = std::make_shared<Job>();
  job->step_ = Step::link;
  job->options_ = options != nullptr ? options : "";
  for (cl_device_id device : devices) {
    Units units;
    for (cl_program input : inputs)
      std::ranges::copy(units_of(programs().get(input), device), std::back_inserter(units));
    job->add_device(device, std::move(units));
  }
  job->start_ns_ = host_time_ns();
  return job;
}

void Job::add_device(cl_device_id device, Units units) {
  // A program of built-in kernels has no input.
  if (units.empty()) units = {std::make_shared<helper::Unit>(helper::Unit{InputKind::binary})};
  recorder::follow_folder();
  auto attempt = ocl::dump_attempt(driver, device, inputs_of(units).build);
  devices_.push_back({device, std::move(units), std::move(attempt)});
}

Job::Inputs Job::inputs_of(const Units& units) const {
  Inputs inputs;
  for (const auto& unit : units) {
    if (step_ == Step::link) inputs.linked.push_back(unit->input());
    inputs.headers.insert(inputs.headers.end(), unit->headers.begin(), unit->headers.end());
  }
  inputs.build = {.input = units.front()->input(),
                  .linked_inputs = inputs.linked,
                  .given_headers = inputs.headers};
  inputs.build.input.options = options_;
  return inputs;
}

void Job::finish(cl_program program, cl_int status) {
  const std::lock_guard lock(finishing_);
  if (std::exchange(is_finished_, true)) return;
  const std::uint64_t duration_ns = host_time_ns() - start_ns_;
  for (ForDevice& target : devices_) {
    dump::if_wanted([&]() -> Result<void> {
      recorder::follow_folder();
      const std::uint64_t id = OCLZE_TRY(dump_for(target, program, status, duration_ns));
      if (program != nullptr && (status == CL_SUCCESS || status == CL_BUILD_PROGRAM_FAILURE))
        programs().change(program, [&](auto& known) { known.dump_ids[target.device] = id; });
      return {};
    });
    if (program != nullptr && step_ != Step::build)
      programs().change(program, [&](auto& known) { known.units = target.units; });
    target.attempt.reset();
  }
}

Result<std::uint64_t> Job::dump_for(ForDevice& target, cl_program program, cl_int status,
                                    std::uint64_t duration_ns) const {
  cl_device_id device = target.device;
  Inputs inputs = inputs_of(target.units);
  inputs.build.duration_ns = duration_ns;
  // Of several devices, some may have built a program that another refused.
  const bool compiler_refused =
      status == CL_BUILD_PROGRAM_FAILURE || status == CL_COMPILE_PROGRAM_FAILURE;
  const bool may_be_built = program != nullptr && (status == CL_SUCCESS || compiler_refused);
  if (!may_be_built || ocl::info<cl_build_status>(driver, program, device, CL_PROGRAM_BUILD_STATUS)
                               .value_or(CL_BUILD_ERROR) != CL_BUILD_SUCCESS) {
    std::string log;
    if (program != nullptr)
      log = ocl::info<std::string>(driver, program, device, CL_PROGRAM_BUILD_LOG).value_or("");
    if (!may_be_built) log += fmt::format("The call failed with {}.\n", ocl::status_name(status));
    return ocl::dump_failed(driver, device, inputs.build, log);
  }

  // A program that is stopped while the helper works must not leave its build as unfinished.
  const auto ask = [&](helper::Request request, const char* what) {
    inputs.build.succeeded = true;
    target.attempt = ocl::dump_attempt(driver, device, inputs.build);
    return ask_helper(std::move(request), device, what);
  };
  const auto binary = [&]() -> Result<Bytes> {
    if (step_ != Step::link && target.units.front()->kind == InputKind::binary)
      return target.units.front()->bytes;
    helper::Request request{step_ == Step::link ? helper::Task::link : helper::Task::build};
    request.link_options = options_;
    for (const auto& unit : target.units) request.units.push_back(*unit);
    const std::string answer = OCLZE_TRY(ask(std::move(request), "the binary"));
    return Bytes(answer.begin(), answer.end());
  };
  const auto log_of = [&](ByteView code, const std::string& options) {
    return ask({.task = helper::Task::log,
                .units = {{InputKind::binary, {code.begin(), code.end()}, options}}},
               "the registers and spills");
  };
  const ocl::ExtraCompiler extra{binary, log_of};
  return ocl::dump_built(driver, program, device, inputs.build, &extra);
}

}  // namespace oclze::ocl_layer::dumping
