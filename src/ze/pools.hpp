#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "base/brief_mutex.hpp"
#include "ze/owned.hpp"

namespace oclze::ze {

/// How to make and reuse host-visible events with kernel timestamps.
struct TimestampEvents {
  using Block = ze_event_pool_handle_t;
  using Item = ze_event_handle_t;

  const Dispatch& ze;
  ze_context_handle_t context;
  ze_device_handle_t device;
  /// With the host's scope, a command flushes the caches, so what it wrote is visible once it is
  /// over.
  ze_event_scope_flags_t scope;
  /// If not null, a regular list that is never executed, and that waits for each new event. That
  /// keeps Intel's driver from making it counter-based on an in-order immediate list, after which a
  /// query of its status would block until its kernel ends.
  Owned<ze_command_list_handle_t> anchor;
  mutable std::uint32_t anchored = 0;

  Result<Owned<Block>> create_block(std::uint32_t size) const;
  Result<Owned<Item>> create_item(Block block, std::uint32_t index) const;
  Result<void> reset(Item item) const;
  /// Has the anchor, if there is one, wait for the event.
  Result<void> tie_to_anchor(Item item) const;
};

/// The same for the queries of a metric group that is active.
struct MetricQueries {
  using Block = zet_metric_query_pool_handle_t;
  using Item = zet_metric_query_handle_t;

  const Dispatch& ze;
  ze_context_handle_t context;
  ze_device_handle_t device;
  zet_metric_group_handle_t group;

  Result<Owned<Block>> create_block(std::uint32_t size) const;
  Result<Owned<Item>> create_item(Block block, std::uint32_t index) const;
  Result<void> reset(Item item) const;
};

/// Lends out events or queries, and grows only to the most that are in use at once. Thread-safe.
template <class Kind>
class Pool : public std::enable_shared_from_this<Pool<Kind>> {
 public:
  using Item = typename Kind::Item;

  struct GiveBack {
    std::shared_ptr<Pool> pool;
    void operator()(Item item) const {
      const std::lock_guard lock(pool->mutex_);
      pool->free_.push_back(item);
    }
  };
  /// Keeps the pool alive. End it only once the device is done with the item.
  using Lease = std::unique_ptr<std::remove_pointer_t<Item>, GiveBack>;

  explicit Pool(Kind kind) : kind_(std::move(kind)) {}

  const Kind& kind() const { return kind_; }

  /// The item is in its reset state.
  Result<Lease> lend() {
    const std::lock_guard lock(mutex_);
    const Item item = OCLZE_TRY(free_.empty() ? make_item() : reuse_item());
    return Lease(item, GiveBack{this->shared_from_this()});
  }

 private:
  static constexpr std::uint32_t block_size = 64;

  Result<Item> reuse_item() {
    const Item item = free_.back();
    OCLZE_TRY(kind_.reset(item));
    free_.pop_back();
    return item;
  }

  Result<Item> make_item() {
    if (items_.size() == blocks_.size() * block_size) {
      auto block = OCLZE_TRY(kind_.create_block(block_size));
      free_.reserve(items_.size() + block_size);  // So that giving back cannot fail.
      blocks_.push_back(std::move(block));
    }
    const auto index = static_cast<std::uint32_t>(items_.size() % block_size);
    auto item = OCLZE_TRY(kind_.create_item(blocks_.back().get(), index));
    return items_.emplace_back(std::move(item)).get();
  }

  const Kind kind_;
  BriefMutex mutex_;
  std::vector<Owned<typename Kind::Block>> blocks_;
  std::vector<Owned<Item>> items_;  // After the blocks, to be destroyed before them.
  std::vector<Item> free_;
};

using EventLease = Pool<TimestampEvents>::Lease;

}  // namespace oclze::ze
