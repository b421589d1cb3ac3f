#pragma once

#include <memory>

#include <oclze/profile_record.hpp>

namespace oclze {

/// Asks whether a command is over, on a driver where the asking may block.
class RiskyQuestion {
 public:
  virtual ~RiskyQuestion() = default;
  /// This may run on any thread, also after the command's PendingWork is gone.
  virtual void ask() = 0;
};

/// A backend's view of a command that a device may not have finished. No member waits for the
/// device, the destructor included, and no two run at once.
class PendingWork {
 public:
  virtual ~PendingWork() = default;

  /// If the command is over, gives `record` its timestamps or its `untimed_reason`, and says true.
  virtual bool collect(ProfileRecord& record) = 0;

  /// If this gives a question, `collect` says false until that has been asked. It gives null while
  /// the last one is still being asked.
  virtual std::shared_ptr<RiskyQuestion> question() { return nullptr; }

  /// Makes sure that the command is on its way to the device, since someone is waiting for it.
  virtual void flush() = 0;

  /// How many such commands to gather before asking about them, if nobody wants their times yet.
  virtual std::size_t batch() const { return 64; }
};

}  // namespace oclze
