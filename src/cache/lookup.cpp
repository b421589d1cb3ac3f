#include "cache/lookup.hpp"

#include <atomic>

#include "base/error.hpp"
#include "base/warnings.hpp"
#include "cache/cache.hpp"
#include "cache/key.hpp"
#include "cache/lock.hpp"

namespace oclze {
namespace {

constexpr std::chrono::seconds longest_wait{60};

constinit std::atomic<std::uint64_t> hits, misses, stored, bypassed;

/// Gives what `step` does, or else warns and gives false.
template <class Step>
bool or_warn(std::string_view consequence, Step&& step) noexcept {
  const auto done = guarded([&]() -> Result<bool> {
    auto result = step();
    if (result) return *result;
    return in_context(consequence, std::move(result).error());
  });
  if (!done) warn_once("cache", done.error().message);
  return done.ok() && *done;
}

}  // namespace

CacheCounters cache_counters() noexcept { return {hits, misses, stored, bypassed}; }

namespace cache {

class Lookup::Active {
 public:
  Active(const ProgramInput& input, std::span<const ProgramInput> linked, Compiler compiler,
         Folder folder, std::string key, bool slow_fill)
      : input_(input),
        linked_(linked),
        compiler_(std::move(compiler)),
        folder_(std::move(folder)),
        key_(std::move(key)),
        may_fill_(slow_fill || !compiler_.binaries_are_slow) {}

  Result<bool> find(const std::function<bool(const Entry&)>& load) {
    const auto first = folder_.read(key_);
    if (first && load(*first)) return true;
    if (!may_fill_) return false;

    OCLZE_TRY(folder_.create());
    lock_ = OCLZE_TRY(Lock::take(folder_.lock_path(key_), longest_wait));
    writable_ = true;
    const auto second = folder_.read(key_);
    if (!second || second == first) return false;
    lock_.reset();
    return load(*second);
  }

  Result<bool> fill(const std::function<Result<Entry>()>& extract) const {
    // A header that was saved during the build may or may not be in the binary.
    if (!writable_ || key_of(input_, compiler_, linked_) != key_) return false;
    const auto entry = extract();
    if (!entry && entry.error().kind == ErrorKind::unsupported) return false;
    if (!entry) return entry.error();
    OCLZE_TRY(folder_.write(key_, *entry));
    return true;
  }

  void unlock() { lock_.reset(); }

 private:
  const ProgramInput& input_;
  std::span<const ProgramInput> linked_;
  Compiler compiler_;
  Folder folder_;
  std::string key_;
  bool may_fill_;
  bool writable_ = false;
  std::unique_ptr<Lock> lock_;
};

Lookup::Lookup(const ProgramInput& input, const std::function<Result<Compiler>()>& identify,
               std::span<const ProgramInput> linked) noexcept {
  if ((input.kind == InputKind::binary && linked.empty()) || !cache_enabled()) return;
  const bool usable = or_warn("the program cache is not used", [&]() -> Result<bool> {
    const Choices choices = current_choices();
    auto folder = OCLZE_TRY(choices.folder());
    auto compiler = identify();
    if (!compiler) return false;  // The build will say what is wrong with the device.
    auto key = key_of(input, *compiler, linked);
    if (!key) return false;
    active_ = std::make_unique<Active>(input, linked, *std::move(compiler), std::move(folder),
                                       *std::move(key), choices.slow_fill);
    return true;
  });
  if (!usable) ++bypassed;
}

Lookup::~Lookup() = default;

bool Lookup::find(const std::function<bool(const Entry&)>& load) noexcept {
  if (!active_) return false;
  const bool found = or_warn("a program is not cached", [&] { return active_->find(load); });
  ++(found ? hits : misses);
  return found;
}

void Lookup::fill(const std::function<Result<Entry>()>& extract) noexcept {
  if (!active_) return;
  const bool kept = or_warn("a program is not cached", [&] {
    auto filled = active_->fill(extract);
    active_->unlock();  // Before any warning, whose handler may build.
    return filled;
  });
  if (kept) ++stored;
}

}  // namespace cache
}  // namespace oclze
