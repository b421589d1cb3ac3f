#pragma once

#include <array>
#include <atomic>
#include <memory>

#include <oclze/discovery.hpp>
#include <oclze/profiler.hpp>

#include "base/key_table.hpp"
#include "profile/backlog_of.hpp"
#include "profile/backlog_set.hpp"
#include "profile/findings.hpp"
#include "profile/sampler.hpp"

namespace oclze {

/// All that a profiler replaces when it is cleared.
struct Generation {
  std::shared_ptr<Findings> findings;
  std::shared_ptr<BacklogSet> backlogs = std::make_shared<BacklogSet>();
};

/// A site, and what one thread needs to count its launches in the present generation.
struct CountedSite {
  Lender<const Site> site;
  /// The counter is null until the first launch.
  Findings::Counter* counter = nullptr;
};

/// One thread's part of a linked profiler. For a site that it knows, a launch takes no lock that
/// another thread takes.
class Shard {
 public:
  /// `sole_launcher` is shared by the profiler's shards.
  Shard(const ProfilerOptions& options, std::atomic<const Shard*>& sole_launcher);

  void begin(Generation generation);

  /// Gives what the thread knows about the objects of one API.
  template <class Objects>
  Objects& objects(Api api) {
    auto& held = objects_[api == Api::opencl ? 0 : 1];
    if (!held) held = std::make_shared<Objects>();
    return *static_cast<Objects*>(held.get());
  }

  /// Decides whether to time a launch. `kernel` is a hash of its name and its program.
  Draw draw(std::uint64_t kernel, const LaunchShape& shape) {
    return options_.sample > 1 ? sampler_.draw(kernel, size_class_of(shape)) : Draw();
  }
  /// Counts a launch that the driver has accepted, and that is not timed.
  void pass_over(std::string_view name, std::uint64_t name_key, Draw draw) noexcept;

  /// Gives the site of such launches. The reference holds until this is next called.
  CountedSite& site(const SharedSubject& subject, const LaunchShape* shape = nullptr,
                    const std::optional<std::uint64_t>& local_bytes = std::nullopt,
                    const std::optional<std::uint64_t>& bytes = std::nullopt) {
    Key key(subject->key);
    if (shape != nullptr) key.add_shape(*shape);
    return sites_.get(key.add_optional(local_bytes).add_optional(bytes).value(),
                      [&] { return new_site(subject, shape, local_bytes, bytes); });
  }
  /// Gives the site of work that has only a name.
  CountedSite& site(std::string_view name, std::string_view device,
                    const std::optional<std::uint64_t>& bytes = std::nullopt);
  /// Gives this thread's own site for one that was made by any thread, for any profiler.
  CountedSite& site(const Site& other) {
    return site(other.subject, other.shape ? &*other.shape : nullptr, other.local_bytes,
                other.bytes);
  }

  /// Counts a launch that the driver has accepted. It must then be finished or followed. `tick_ns`
  /// is host_tick_ns().
  Launch count(CountedSite& counted, Draw draw, std::uint64_t tick_ns) {
    const bool is_first = counted.counter == nullptr && introduce(counted);
    counted.counter->add();
    const bool is_sole = sole_launcher_.load(std::memory_order_relaxed) == this;
    number_ = is_sole ? number_ + 1 : number_by_clock(tick_ns);
    return {counted.site.lend(), &counted.counter->tally(), number_, draw, is_first};
  }
  void finish(Launch&& launch, Outcome&& outcome) const;
  void finish_untimed(Launch&& launch, std::string_view reason) const;

  /// Gives the backlog that `key` stands for. `make_reader(sink)` is called for a new one.
  template <class Reader, class MakeReader>
  BacklogOf<Reader>& backlog(Key key, Backlog::Rules rules, MakeReader&& make_reader) {
    return static_cast<BacklogOf<Reader>&>(*backlogs_.get(key.value(), [&] {
      rules.batch =
          std::min(Sampler::batch_under(options_.sample, rules.batch), options_.max_pending);
      return std::make_shared<BacklogOf<Reader>>(generation_.backlogs, rules,
                                                 make_reader(FindingsSink(generation_.findings)));
    }));
  }

  template <class Reader>
  [[gnu::always_inline]] void follow(BacklogOf<Reader>& backlog, typename Reader::Work&& work,
                                     std::uint64_t tick_ns) {
    if (!is_crowded() || make_room(backlog)) {
      if (++unreported_ == reporting_step_)
        generation_.findings->pending += std::exchange(unreported_, 0);
      backlog.add(std::move(work), {}, tick_ns);
    } else {
      finish_untimed(std::move(work.slot), "more than max_pending launches were unfinished");
    }
  }

 private:
  static CountedSite new_site(const SharedSubject& subject, const LaunchShape* shape,
                              const std::optional<std::uint64_t>& local_bytes,
                              const std::optional<std::uint64_t>& bytes);
  /// Gives true for the first launch of a variant.
  bool introduce(CountedSite& counted);
  std::uint64_t number_by_clock(std::uint64_t tick_ns);
  std::int64_t pending() const {
    return generation_.findings->pending.load(std::memory_order_relaxed) + unreported_;
  }
  bool is_crowded() const { return pending() >= most_pending_ / 2; }
  bool make_room(Backlog& own);

  const ProfilerOptions& options_;
  const std::int64_t most_pending_;
  const std::int64_t reporting_step_;
  std::atomic<const Shard*>& sole_launcher_;
  std::uint64_t number_ = 0;
  std::uint64_t claimed_in_tick_ = 0;
  std::array<std::shared_ptr<void>, 2> objects_;
  KeyTable<SharedSubject> named_;

  // These belong to the generation.
  Generation generation_;
  Sampler sampler_;
  KeyTable<CountedSite> sites_;
  KeyTable<Findings::Counter*> counters_;
  KeyTable<std::shared_ptr<Backlog>, 256> backlogs_;
  std::int64_t unreported_ = 0;
  std::int64_t crowded_launches_until_sweep_ = 0;
};

}  // namespace oclze
