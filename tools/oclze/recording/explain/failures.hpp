#pragma once

#include <map>
#include <tuple>

#include "recording/origins.hpp"
#include "recording/walk.hpp"

namespace oclze::recording {

/// The calls of one function that failed with one status, for one kernel.
struct FailedCalls {
  std::string call;
  std::string status;
  /// These are empty unless the call was about a kernel, and unless a compiler gave an error.
  std::string kernel;
  std::string message;
  std::uint64_t count = 0;
  std::uint64_t first_ns = 0;
  /// Programs make such calls only to see whether something is supported.
  bool is_probe = false;
};

FailedCalls failed_calls_of(const trace::Failure& failure, Origin origin);

/// Sums the failures of all processes.
class FailureCounter final : public Listener {
 public:
  explicit FailureCounter(const Origins& origins) : origins_(origins) {}

  void begin_process(const trace::Process& process) override {
    origin_ = origins_.at(process.host);
  }
  void on_event(std::uint32_t thread, const trace::Event& event) override;

  /// Gives them in the order in which they began, since the first often causes the others.
  std::vector<FailedCalls> finish() &&;

 private:
  const Origins& origins_;
  Origin origin_;
  std::map<std::tuple<std::string, std::string, std::string>, FailedCalls> failures_;
};

}  // namespace oclze::recording
