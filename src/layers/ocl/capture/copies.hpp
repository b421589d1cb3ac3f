#pragma once

#include <span>

#include "layers/common/capture/job.hpp"
#include "layers/ocl/capture/arguments.hpp"
#include "ocl/owned.hpp"

namespace oclze::ocl_layer::capturing {

/// The copies around a launch, on the launch's own queue. Each gate is a user event. The second
/// one ends as the launch did, and never before it.
class Copies final : public captures::Gates {
 public:
  using Phase = captures::Phase;

  static Result<std::shared_ptr<Copies>> create(cl_command_queue queue, cl_context context,
                                                std::vector<MemoryObject> objects,
                                                const std::vector<captures::Staged>& staged);

  cl_event gate(Phase phase) { return of(phase).gate.get(); }
  bool is_open(Phase phase) { return of(phase).is_open; }

  void enqueue_before(std::span<const cl_event> waits) noexcept {
    enqueue(of(Phase::before), waits);
  }
  /// Takes the launch's event, or null if the driver has refused the launch.
  void enqueue_after(cl_event launch) noexcept;

  Result<Progress> progress(Phase phase) override;
  void open(Phase phase) noexcept override;
  std::optional<std::uint64_t> duration_ns() override;

 private:
  /// One memory's place on the host, and its address if it is SVM or USM.
  struct Place {
    capture::Memory memory;
    void* address;
    char* host;
  };

  /// The program's thread fills this in, and then leaves it to the job's.
  struct Side {
    ocl::Owned<cl_event> gate;
    std::vector<ocl::Owned<cl_event>> copies;
    Result<void> outcome;
    std::atomic<bool> is_enqueued = false;
    bool is_flushed = false;
    std::atomic<bool> is_open = false;
  };

  Side& of(Phase phase) { return sides_.at(static_cast<std::size_t>(phase)); }
  void enqueue(Side& side, std::span<const cl_event> waits) noexcept;
  Result<void> copy_all(Side& side, std::span<const cl_event> waits);
  Result<void> copy(const MemoryObject& object, Side& side, std::span<const cl_event> waits);
  Result<void> copy(const Place& place, Side& side, std::span<const cl_event> waits);

  ocl::Owned<cl_command_queue> queue_;
  cl_context context_ = nullptr;
  std::vector<MemoryObject> objects_;
  std::vector<Place> places_;
  std::array<Side, 2> sides_;
  ocl::Owned<cl_event> launch_;
};

}  // namespace oclze::ocl_layer::capturing
