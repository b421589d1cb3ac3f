#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "dump/dump.hpp"
#include "layers/common/by_handle.hpp"
#include "layers/helper/request.hpp"
#include "layers/ocl/chain.hpp"

namespace oclze::ocl_layer::dumping {

using Units = std::vector<std::shared_ptr<const helper::Unit>>;

class Job;

/// What only the dump needs to know about a program. It is kept until the program's handle is
/// reused.
struct ProgramFacts {
  /// What the program was made from, if that is binaries.
  std::map<cl_device_id, std::shared_ptr<const helper::Unit>> binaries;
  /// What a compiled object or a library was made from.
  Units units;
  std::map<cl_device_id, std::optional<std::uint64_t>> dump_ids;
  /// The build that may still be waiting for its dump.
  std::weak_ptr<Job> job;
};

recorder::ByHandle<cl_program, ProgramFacts>& programs();

enum class Step { build, compile, link };

/// One call that builds, compiles or links, from before the compiler runs until it has been dumped.
class Job {
 public:
  /// These two write the inputs to the dump.
  static std::shared_ptr<Job> in_place(Step step, cl_program program,
                                       const std::vector<cl_device_id>& devices,
                                       const char* options, std::vector<IncludedFile> headers);
  static std::shared_ptr<Job> linking(std::span<const cl_program> inputs,
                                      const std::vector<cl_device_id>& devices,
                                      const char* options);

  /// Dumps the outcome, unless that has been done, or waits for another thread to do so. `program`
  /// is null if a link gave none. `status` is that of the call, if it has returned.
  void finish(cl_program program, cl_int status = CL_SUCCESS);

 private:
  struct ForDevice {
    cl_device_id device;
    Units units;
    dump::Attempt attempt;
  };
  /// A Build, with the inputs that it views.
  struct Inputs {
    std::vector<ProgramInput> linked;
    std::vector<IncludedFile> headers;
    dump::Build build;
  };

  void add_device(cl_device_id device, Units units);
  Inputs inputs_of(const Units& units) const;
  Result<std::uint64_t> dump_for(ForDevice& target, cl_program program, cl_int status,
                                 std::uint64_t duration_ns) const;

  Step step_{};
  std::string options_;
  std::vector<ForDevice> devices_;
  std::uint64_t start_ns_ = 0;
  std::recursive_mutex finishing_;
  bool is_finished_ = false;
};

}  // namespace oclze::ocl_layer::dumping
