#include "base/fork_safe_mutex.hpp"
#include <pthread.h>

#include <chrono>
#include <thread>
#include <utility>

namespace oclze {
namespace {

constinit std::mutex list_mutex;
constinit ForkSafeMutex* first_mutex = nullptr;

}  // namespace

ForkSafeMutex::ForkSafeMutex(std::function<void()> in_child) : in_child_(std::move(in_child)) {
  static constinit std::once_flag registered;
  std::call_once(registered, pthread_atfork, take_all, release_all, reset_all);
  const std::lock_guard lock(list_mutex);
  join_list();
}

ForkSafeMutex::~ForkSafeMutex() {
  const std::lock_guard lock(list_mutex);
  leave_list();
}

void ForkSafeMutex::join_list() {
  previous_ = nullptr;
  next_ = std::exchange(first_mutex, this);
  if (next_ != nullptr) next_->previous_ = this;
}

void ForkSafeMutex::leave_list() {
  (previous_ != nullptr ? previous_->next_ : first_mutex) = next_;
  if (next_ != nullptr) next_->previous_ = previous_;
}

void ForkSafeMutex::take_all() {
  using namespace std::chrono_literals;
  using Clock = std::chrono::steady_clock;
  // A holder may be stuck in a driver, or be this very thread. The host's fork must go on even so.
  const auto give_up_at = Clock::now() + 1s;
  for (;; std::this_thread::yield()) {
    list_mutex.lock();
    const bool is_last_try = Clock::now() >= give_up_at;
    ForkSafeMutex* each = first_mutex;
    for (; each != nullptr; each = each->next_) {
      each->taken_for_fork_ = each->mutex_.try_lock_for(5ms);
      if (!each->taken_for_fork_ && !is_last_try) break;
    }
    if (each == nullptr) return;
    // This mutex's holder may be waiting for one that has been taken here, so it goes first next
    // time.
    each->leave_list();
    each->join_list();
    release_all();
  }
}

void ForkSafeMutex::release_all() {
  for (ForkSafeMutex* each = first_mutex; each != nullptr; each = each->next_) {
    if (std::exchange(each->taken_for_fork_, false)) each->unlock();
  }
  list_mutex.unlock();
}

void ForkSafeMutex::reset_all() {
  for (ForkSafeMutex* each = first_mutex; each != nullptr; each = each->next_) {
    // A mutex that could not be taken has a holder that does not exist in the child.
    if (!each->taken_for_fork_) each->unlock();
  }
  release_all();
  for (ForkSafeMutex* each = first_mutex; each != nullptr; each = each->next_) {
    if (each->in_child_) each->in_child_();
  }
}

}  // namespace oclze
