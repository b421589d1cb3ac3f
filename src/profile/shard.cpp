#include "profile/shard.hpp"

namespace oclze {

Shard::Shard(const ProfilerOptions& options, std::atomic<const Shard*>& sole_launcher)
    : options_(options),
      most_pending_(
          static_cast<std::int64_t>(std::min<std::size_t>(options.max_pending, INT64_MAX))),
      reporting_step_(std::clamp<std::int64_t>(most_pending_ / 4096, 1, 64)),
      sole_launcher_(sole_launcher),
      sampler_(options.sample) {}

void Shard::begin(Generation generation) {
  sites_.clear();
  counters_.clear();
  backlogs_.clear();
  generation_ = std::move(generation);
  if (options_.sample > 1) sampler_ = Sampler(options_.sample);
  unreported_ = crowded_launches_until_sweep_ = 0;
}

void Shard::pass_over(std::string_view name, std::uint64_t name_key, Draw draw) noexcept try {
  const Key key = Key(name_key).add(draw.size_class * 256U + draw.level);
  const auto look_up = [&] { return &generation_.findings->counter_for(this, name, draw); };
  counters_.get(key.value(), look_up)->add();
} catch (const std::bad_alloc&) {
  // There is no memory to even count it.
}

CountedSite Shard::new_site(const SharedSubject& subject, const LaunchShape* shape,
                            const std::optional<std::uint64_t>& local_bytes,
                            const std::optional<std::uint64_t>& bytes) {
  Key key(subject->name_key);
  Site site{.subject = subject, .local_bytes = local_bytes, .bytes = bytes};
  if (shape != nullptr) {
    site.shape = *shape;
    key.add_text(subject->device);
  }
  site.variant = key.add(subject->program).value();
  site.work = key.add(hash_of(site.shape)).add(bytes.value_or(0)).value();
  return {Lender(std::make_shared<const Site>(std::move(site)))};
}

CountedSite& Shard::site(std::string_view name, std::string_view device,
                         const std::optional<std::uint64_t>& bytes) {
  const auto describe = [&] {
    return std::make_shared<const Subject>(Subject{std::string(name), std::string(device)});
  };
  return site(named_.get(Key().add_text(name).add_text(device).value(), describe), nullptr,
              std::nullopt, bytes);
}

/// Numbers are times on the host's clock. While a thread is the only one that launches, it counts
/// on from its last reading instead. It claims to be that once a tick, and any other ends the
/// claim.
std::uint64_t Shard::number_by_clock(std::uint64_t tick_ns) {
  const Shard* sole = sole_launcher_.load(std::memory_order_relaxed);
  const Shard* wanted = std::exchange(claimed_in_tick_, tick_ns) != tick_ns ? this : nullptr;
  if (sole != wanted) sole_launcher_ = wanted;
  return std::max(number_ + 1, host_time_ns());
}

bool Shard::introduce(CountedSite& counted) {
  const Site& site = *counted.site.object();
  bool is_first = false;
  counted.counter = counters_.get(site.subject->key, [&] {
    is_first = generation_.findings->introduce(site);
    return &generation_.findings->counter_for(this, site.subject->name, {});
  });
  return is_first;
}

void Shard::finish(Launch&& launch, Outcome&& outcome) const {
  FinishedLaunch finished{std::move(launch), std::move(outcome)};
  generation_.findings->add({&finished, 1});
}

void Shard::finish_untimed(Launch&& launch, std::string_view reason) const {
  finish(std::move(launch), Outcome::untimed(std::string(reason)));
}

bool Shard::make_room(Backlog& own) {
  // The launches may be over, and only unread in other backlogs, or their answers may be late.
  if (crowded_launches_until_sweep_-- == 0) {
    generation_.backlogs->sweep({patience_for_an_answer});
    crowded_launches_until_sweep_ = most_pending_ / 4;
  }
  if (pending() >= most_pending_) own.poll();
  return pending() < most_pending_;
}

}  // namespace oclze
