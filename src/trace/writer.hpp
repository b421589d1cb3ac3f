#pragma once

#include <optional>
#include <string_view>
#include <unordered_map>

#include "base/key_table.hpp"
#include "trace/slot.hpp"
#include "trace/stream.hpp"
#include "trace/tallies.hpp"

namespace oclze::trace {

/// What the threads of one process write to.
struct ProcessWriter {
  ProcessWriter(Ledger ledger, std::optional<NewFile> created)
      : file(std::move(ledger), std::move(created)) {}

  ProcessFile file;
  Tallies tallies{file};
};

/// Appends one thread's records, to chunks of its own. For a known site it takes no lock and
/// allocates nothing, until its chunk is full.
class ThreadWriter {
 public:
  explicit ThreadWriter(ProcessWriter& process)
      : stream_(process.file, Purpose::records), tallies_(process.tallies) {}

  /// Writes a command in the state `calling`, or counts it if there is no room. `key` stands for
  /// its site. `describe` is called if that is not known yet, and gives the Site, or nothing to
  /// leave such commands out.
  template <class Describe>
  [[gnu::always_inline]] Slot add_command(std::uint64_t key, Describe&& describe,
                                          std::uint64_t now_ns,
                                          const std::optional<std::uint64_t>& bytes = std::nullopt,
                                          Draw draw = {}) {
    const std::uint16_t site = stream_.has_room(sizeof(CommandRecord)) ? id_of(key) : unknown;
    if (site == unknown) [[unlikely]]
      return add_with_care(key, describe, now_ns, bytes, draw);
    return site == left_out ? Slot() : write_command(site, now_ns, bytes, draw);
  }

  void add_note(std::string_view text);
  void add_event(const Event& event);
  Tallies& tallies() const { return tallies_; }

  /// The calling thread takes over from one that has ended.
  void change_thread() { stream_.change_thread(); }

 private:
  static constexpr std::uint16_t unknown = 0;
  static constexpr std::uint16_t left_out = 0xFFFF;
  static constexpr std::size_t most_sites = 16384;

  template <class Describe>
  [[gnu::noinline]] Slot add_with_care(std::uint64_t key, Describe& describe, std::uint64_t now_ns,
                                       std::optional<std::uint64_t> bytes, Draw draw) {
    const bool has_room = stream_.make_room(sizeof(CommandRecord));
    std::uint16_t site = has_room ? id_of(key) : unknown;
    if (site == unknown) {
      if (const auto count = has_room ? std::nullopt : known_count(key)) return count_in(*count);
      const std::optional<Site> described = describe();
      site = define(key, described);
      if (site == unknown) return count_in(find_count(key, described));
    }
    return site == left_out ? Slot() : write_command(site, now_ns, bytes, draw);
  }

  std::uint16_t id_of(std::uint64_t key) {
    const std::uint16_t* id = known_.find(key);
    return id != nullptr ? *id : unknown;
  }
  /// Gives the site's id, or `unknown` if there is no room for it and a command.
  std::uint16_t define(std::uint64_t key, const std::optional<Site>& site);

  [[gnu::always_inline]] Slot write_command(std::uint16_t site, std::uint64_t now_ns,
                                            const std::optional<std::uint64_t>& bytes, Draw draw) {
    const std::uint8_t kind = command_kind(draw, bytes.has_value());
    auto* record = reinterpret_cast<CommandRecord*>(stream_.claim(size_of_command(kind)));
    record->site = site;
    packed::store_queued(*record, now_ns);
    if (bytes) record->bytes = *bytes;
    std::atomic_ref(record->kind).store(kind, std::memory_order_release);
    return {stream_.chunk(), record};
  }

  // A null count stands for commands that are left out.
  std::optional<GuardedWord*> known_count(std::uint64_t key) const;
  GuardedWord* find_count(std::uint64_t key, const std::optional<Site>& site);
  static Slot count_in(GuardedWord* count);

  Stream stream_;
  Tallies& tallies_;
  KeyTable<std::uint16_t, most_sites> known_;
  std::unordered_map<std::uint64_t, GuardedWord*> counts_;
};

}  // namespace oclze::trace
