#pragma once

#include <deque>
#include <functional>
#include <map>
#include <utility>

#include "standin/last_address.hpp"
#include "standin/ze/driver.hpp"

namespace standin::ze {

inline constexpr std::uint32_t compute_group = 1;

struct Command {
  std::vector<ze_event_handle_t> waits;
  ze_event_handle_t signal = nullptr;
  /// Beside those events, what must outlive the command's execution.
  std::vector<Object*> needs;
  std::function<void()> action;
  bool takes_time = false;
  bool is_kernel = false;
  /// Which use of a counter-based `signal` this is. Only its latest use signals it.
  std::size_t use = 0;
};

/// Runs submitted commands in order.
struct Engine {
  explicit Engine(ze_device_handle_t on);
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  ~Engine();

  /// `owners` are in use until the command has run.
  void submit(Command command, std::initializer_list<Object*> owners);

  ze_device_handle_t device;
  std::deque<Command> waiting;
};

/// Lets the device work, then says whether `done` holds. A wait without end for something that
/// cannot happen is a violation.
ze_result_t wait_until(const std::function<bool()>& done, std::uint64_t timeout);

ze_result_t append(ze_command_list_handle_t list, Command command);

/// Gives the extension function of this name, or null.
void* extension_function(std::string_view name);
/// The commands that have been captured.
std::vector<Command>& captured_commands();

/// Moves the clock to the present, if it is a real one, and says whether it is.
bool follow_real_clock();

/// With tiles as parts of their GPU, whatever the hierarchy.
std::vector<ze_device_handle_t>& whole_devices();
/// Fills in what does not depend on the structure's type or chain.
void describe(const _ze_device_handle_t& device, ze_device_properties_t& out);
void start_legacy_sysman_if_asked();

/// The allocations, if any, that these addresses lie in.
std::vector<Object*> allocations_at(std::initializer_list<const void*> addresses);

}  // namespace standin::ze

// Level Zero's headers fix these names.
// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)

struct _ze_device_handle_t {
  std::string name;
  std::uint8_t number = 0;
  standin::ze::Timer timer;
  std::vector<ze_device_handle_t> tiles;
  std::optional<std::uint32_t> tile_index;
};

struct _ze_context_handle_t : standin::ze::Object {};

/// Each pixel has 4 bytes, and only whole images are copied.
struct _ze_image_handle_t : standin::ze::Object {
  using Object::Object;
  std::string pixels;
};

struct _ze_sampler_handle_t : standin::ze::Object {
  using Object::Object;
};

struct _ze_module_handle_t : standin::ze::Object {
  using Object::Object;
  std::string spirv;
  std::map<std::string, std::uint32_t> argument_counts;
};

struct _ze_kernel_handle_t : standin::ze::Object {
  using Object::Object;
  standin::ze::Launch state{};
  std::map<std::uint32_t, std::size_t> local_bytes_by_argument;

  static inline standin::LastAddress last;
  static void* operator new(std::size_t size) { return last.take(size); }
  static void operator delete(void* address) {
    last.give_back(address, standin::ze::script().reuses_kernel_handles);
  }
};

struct _ze_event_pool_handle_t : standin::ze::Object {
  using Object::Object;
  ze_event_pool_flags_t flags = 0;
  std::vector<bool> taken;
};

struct _ze_event_handle_t : standin::ze::Object {
  using Object::Object;
  ze_event_pool_handle_t pool() const { return static_cast<ze_event_pool_handle_t>(parent); }
  bool has(ze_event_pool_flag_t flag) const { return (pool()->flags & flag) != 0; }

  std::uint32_t index = 0;
  bool signalled = false;
  ze_kernel_timestamp_result_t whole{};
  std::vector<ze_kernel_timestamp_result_t> packets;
  bool forgot_packets = false;
  bool has_output = false;
  /// Intel's driver makes it counter-based on an in-order immediate list, unless a regular one has
  /// used it first.
  std::optional<bool> counter_based;
  /// Such an event needs no reset, and may be used again at any time.
  bool made_counter_based = false;
  std::size_t latest_use = 0;
  ze_event_scope_flags_t scope = 0;
};

struct _ze_command_list_handle_t : standin::ze::Object {
  using Object::Object;
  ze_device_handle_t device = nullptr;
  std::uint32_t ordinal = 0;
  bool closed = false;
  bool synchronous = false;
  bool in_order = false;
  bool cooperative = false;
  std::vector<standin::ze::Command> commands;
  /// Only an immediate list has one.
  std::optional<standin::ze::Engine> engine;
};

// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)
