#pragma once

#include <chrono>
#include <cstdint>
#include <memory>

#include <oclze/result.hpp>
#include <oclze/stream_options.hpp>
#include <oclze/ze/handle.hpp>

namespace oclze::ze {

class ListTimer;

enum class ListKind {
  immediate,  ///< Runs each command as it is appended.
  regular,    ///< Is closed, then executed on a queue any number of times.
};

/// A command list, with the pooled events that time its commands. It converts to the native list.
///
/// Like that list, it is for one thread at a time, and must be destroyed before its context.
/// Finished work keeps its times after that. If profiled work is unfinished, what it uses is leaked
/// rather than waited for. Commands that an immediate list ran unprofiled are the caller's to wait
/// for.
class OCLZE_API CommandList {
 public:
  CommandList() noexcept;
  CommandList(CommandList&& other) noexcept;
  CommandList& operator=(CommandList&& other) noexcept;
  ~CommandList();

  ze_command_list_handle_t get() const noexcept { return list_; }
  operator ze_command_list_handle_t() const noexcept { return list_; }

 private:
  friend struct ListAccess;

  ze_command_list_handle_t list_ = nullptr;
  std::unique_ptr<ListTimer> timer_;
};

/// A new list in the device's compute group.
///
/// A driver before Level Zero 1.7 has no in-order lists. There the library puts a barrier on both
/// sides of each command that it appends, and two commands of the caller's own may still overlap.
OCLZE_API Result<CommandList> create_command_list(ze_context_handle_t context,
                                                  ze_device_handle_t device,
                                                  ListKind kind = ListKind::immediate,
                                                  StreamOrder order = StreamOrder::out_of_order,
                                                  StreamProfiling profiling = StreamProfiling::on);

/// Wraps the caller's list, given what it was created with; old loaders cannot be asked. The caller
/// still owns the list, and must not execute it once the wrapper is gone.
OCLZE_API Result<CommandList> borrow_command_list(ze_context_handle_t context,
                                                  ze_device_handle_t device,
                                                  ze_command_list_handle_t list, ListKind kind,
                                                  std::uint32_t ordinal = 0);

/// Ends the commands of a regular list, so that it can be executed.
OCLZE_API Result<void> close(ze_command_list_handle_t list);

/// Executes a closed regular list. Use this instead of zeCommandQueueExecuteCommandLists. Level
/// Zero forbids submitting a list that is still running, so this first waits for its last
/// execution, and submits nothing if that outlasts `timeout`.
OCLZE_API Result<void> execute(ze_command_queue_handle_t queue, CommandList& list,
                               ze_fence_handle_t fence = nullptr,
                               std::chrono::milliseconds timeout = std::chrono::minutes(1));

/// Empties a list for new commands. Use this instead of zeCommandListReset. It fails, and changes
/// nothing, while profiled commands are unfinished.
OCLZE_API Result<void> reset(CommandList& list);

}  // namespace oclze::ze
