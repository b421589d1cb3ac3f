#pragma once

#include <memory>
#include <memory_resource>
#include <mutex>

#include "base/fork_safe_mutex.hpp"

namespace oclze {

/// Keeps long-lived objects together. On the common heap they would come to lie between a driver's
/// short-lived ones, which slows every allocation of the driver's. Thread-safe.
template <class T>
class Slab {
 public:
  struct Deleter {
    Slab* slab = nullptr;

    void operator()(T* object) const {
      std::destroy_at(object);
      const std::lock_guard lock(slab->mutex_);
      slab->pool_.deallocate(object, sizeof(T), alignof(T));
    }
  };
  /// It must not outlive the slab.
  using Pointer = std::unique_ptr<T, Deleter>;

  /// Making a T must not throw.
  template <class... Members>
  Pointer make(Members&&... members) {
    std::unique_lock lock(mutex_);
    void* place = pool_.allocate(sizeof(T), alignof(T));
    lock.unlock();
    return {new (place) T{std::forward<Members>(members)...}, Deleter{this}};
  }

 private:
  ForkSafeMutex mutex_;
  std::pmr::unsynchronized_pool_resource pool_;
};

}  // namespace oclze
