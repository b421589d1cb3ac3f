#include "trace/ledger.hpp"
#include <fcntl.h>
#include <sys/statvfs.h>

#include "base/error.hpp"
#include "base/settings.hpp"
#include "trace/folder.hpp"
#include "trace/rank.hpp"

namespace oclze::trace {
namespace {

/// Stands for the folder itself and its small files.
constexpr std::uint64_t folder_overhead = 4 * block_size;

fs::path ledger_path(const fs::path& folder, const std::optional<Rank>& rank) {
  return folder / fmt::format("{}{}{}", safe_file_name(host_name()),
                              rank ? fmt::format(".rank{}", rank->number) : "", ledger_extension);
}

Result<void> create_ledger(const fs::path& path, const std::optional<Rank>& rank) {
  const std::uint64_t whole = std::max(read_size(setting::record_max_size), least_max_size);
  const std::uint64_t ranks = rank ? std::max<std::uint64_t>(rank->count, 1) : 1;
  const LedgerFile fresh{.magic = ledger_magic,
                         .rank = GuardedWord(rank ? rank->number + 1 : 0),
                         .limit = GuardedWord(std::min(whole / ranks, GuardedWord::largest)),
                         .used = GuardedWord(folder_overhead)};
  const Staging staging(path.parent_path());
  OCLZE_TRY(create_mappable(staging, {&fresh, sizeof fresh}, sizeof fresh));
  OCLZE_TRY(staging.publish(path));
  return {};
}

/// A file system that does not state its size is taken to have room.
bool leaves_reserve(std::uint64_t bytes, std::uint64_t used, Purpose purpose,
                    const Descriptor& place) {
  struct statvfs disk {};
  if (fstatvfs(place.get(), &disk) != 0 || disk.f_blocks == 0) return true;
  const std::uint64_t reserve = disk_reserve(disk.f_blocks * disk.f_frsize, used);
  return disk.f_bavail * disk.f_frsize >=
         bytes + (purpose == Purpose::records ? reserve : reserve / 8);
}

}  // namespace

Result<Descriptor> Ledger::open_file_in(const fs::path& folder) {
  const auto rank = rank_from_environment();
  const fs::path path = ledger_path(folder, rank);
  if (Descriptor file = open_file(path, O_RDWR)) return file;
  const auto created = create_ledger(path, rank);
  // A rank that starts on a full disk can still use the ledger of an `oclze run` around its job.
  Descriptor file = open_file(created ? path : ledger_path(folder, std::nullopt), O_RDWR);
  if (file) return file;
  return created ? file_error("write", path, errno) : created.error();
}

Result<Ledger> Ledger::map(const Descriptor& file) {
  // Touching a mapping beyond its file's end raises SIGBUS.
  if (lseek(file.get(), 0, SEEK_END) < static_cast<off_t>(sizeof(LedgerFile)))
    return make_error(ErrorKind::invalid_argument, "the recording's ledger is cut short");
  Mapping mapping = map_file(file, 0, sizeof(LedgerFile), true);
  if (!mapping) return system_error("cannot map the recording's ledger", errno);
  return Ledger(std::move(mapping));
}

Result<Ledger> Ledger::open(const fs::path& folder) { return map(OCLZE_TRY(open_file_in(folder))); }

bool Ledger::take(std::uint64_t bytes, Purpose purpose, const Descriptor& place) const {
  const std::uint64_t used = file().used.add(bytes);
  const std::uint64_t limit = file().limit.value().value_or(GuardedWord::largest);
  if (used <= share_of(limit, purpose) && leaves_reserve(bytes, used, purpose, place)) return true;
  give_back(bytes);
  return false;
}

}  // namespace oclze::trace
