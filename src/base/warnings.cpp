#include "base/warnings.hpp"

#include <cstdio>
#include <mutex>
#include <set>
#include <string>

#include <oclze/warnings.hpp>

#include "base/fork_safe_mutex.hpp"
#include "base/immortal.hpp"
#include "base/text.hpp"

namespace oclze {
namespace {

struct Warnings {
  ForkSafeMutex mutex;
  WarningHandler handler;
  std::set<std::string> topics;
};

}  // namespace

void set_warning_handler(WarningHandler handler) {
  auto& warnings = immortal<Warnings>();
  const std::lock_guard lock(warnings.mutex);
  warnings.handler.swap(handler);
}

void warn_once(std::string_view topic, std::string_view message) noexcept try {
  auto& warnings = immortal<Warnings>();
  std::unique_lock lock(warnings.mutex);
  if (!warnings.topics.emplace(topic).second) return;
  const WarningHandler handler = warnings.handler;
  lock.unlock();  // The handler may call back into the library.

  const std::string line = printable(message);
  if (handler) {
    handler(line);
  } else {
    std::fprintf(stderr, "oclze: warning: %s\n", line.c_str());
  }
} catch (...) {
  // A warning that cannot be delivered must not harm the host.
}

}  // namespace oclze
