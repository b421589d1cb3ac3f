#include "trace/tallies.hpp"

namespace oclze::trace {

GuardedWord& Tallies::count_for(const Site& site) {
  Name name{site.activity,
            site.api,
            site.direction,
            site.name,
            site.device,
            site.place,
            site.input ? site.input->hash : 0};
  const std::lock_guard lock(mutex_);
  if (const auto known = counts_.find(name); known != counts_.end()) return *known->second.first;

  const Site coarse{.activity = site.activity,
                    .api = site.api,
                    .name = site.name,
                    .device = site.device,
                    .direction = site.direction,
                    .program = site.program,
                    .input = site.input,
                    .place = site.place};
  GuardedWord* count = stream_.add_site(0, coarse) ? stream_.add_tally(0) : nullptr;
  if (count == nullptr) return file_.dropped();
  counts_.emplace(std::move(name), std::pair(count, stream_.chunk()));
  return *count;
}

void Tallies::count_failure(const Failure& failure) {
  const auto key = Hasher().add(failure.call).add(failure.status).add(failure.kernel).value();
  const std::lock_guard lock(mutex_);
  auto known = failures_.find(key);
  if (known == failures_.end()) {
    GuardedWord* count = stream_.add_counted_event(failure);
    if (count == nullptr) return static_cast<void>(file_.dropped().add(1));
    known = failures_.emplace(key, std::pair(count, stream_.chunk())).first;
  }
  known->second.first->add(1);
}

GuardedWord* Tallies::new_call_mark() {
  const std::lock_guard lock(mutex_);
  GuardedWord* mark = stream_.add_counted_event(Call{CallKind::slow});
  if (mark != nullptr) chunks_of_marks_.push_back(stream_.chunk());
  return mark;
}

void Tallies::add_omission(Omission::Kind kind) {
  auto& is_stored = has_omission_[static_cast<std::size_t>(kind)];
  if (is_stored.load(std::memory_order_relaxed) || is_stored.exchange(true)) return;
  const std::lock_guard lock(mutex_);
  stream_.add_event(Omission{kind});
}

void Tallies::add_note(std::string_view text) {
  const std::lock_guard lock(mutex_);
  stream_.add_note(text);
}

}  // namespace oclze::trace
