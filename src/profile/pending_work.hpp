#pragma once

#include <oclze/profile_record.hpp>

namespace oclze {

/// A backend's view of a command that a device may not have finished. No member waits for the
/// device, the destructor included, and no two run at once.
class PendingWork {
 public:
  virtual ~PendingWork() = default;

  /// If the command is over, gives `record` its timestamps or its `untimed_reason`, and says true.
  virtual bool collect(ProfileRecord& record) = 0;

  /// Makes sure that the command is on its way to the device, since someone is waiting for it.
  virtual void flush() = 0;

  /// How many such commands to gather before asking about them, if nobody wants their times yet.
  virtual std::size_t batch() const { return 64; }
};

}  // namespace oclze
