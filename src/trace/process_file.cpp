#include "trace/process_file.hpp"
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include <cerrno>
#include <cstring>

#include "base/error.hpp"
#include "base/hash.hpp"
#include "trace/ending_mark.hpp"
#include "trace/folder.hpp"
#include "trace/rank.hpp"

namespace oclze::trace {
namespace {

bool fits_file_size_limit(std::uint64_t size, Purpose purpose) {
  rlimit limit{};
  return getrlimit(RLIMIT_FSIZE, &limit) != 0 || size <= share_of(limit.rlim_cur, purpose);
}

}  // namespace

ProcessIdentity identify_this_process(std::uint64_t now_ns) {
  const auto rank = rank_from_environment();
  ProcessIdentity identity{.magic = file_magic,
                           .version = format_version,
                           .pid = static_cast<std::uint32_t>(getpid()),
                           .rank = rank ? static_cast<std::int64_t>(rank->number) : -1,
                           .started_ns = now_ns,
                           .started_unix_ns = unix_time_ns(),
                           .host = this_host()};
  std::string_view(program_invocation_short_name)
      .copy(identity.program.data(), identity.program.size() - 1);
  return identity;
}

std::uint64_t checksum_of(const ProcessIdentity& identity) {
  return Hasher().add({&identity, sizeof identity}).value();
}

Result<NewFile> create_process_file(const fs::path& folder, const ProcessIdentity& identity,
                                    const Ledger& ledger) {
  const FileHeader header{identity, checksum_of(identity), {}, GuardedWord(block_size)};
  const Staging staging(folder);
  Descriptor file = OCLZE_TRY(create_mappable(staging, {&header, sizeof header}, block_size));
  if (!ledger.take(block_size, Purpose::counts, file))
    return file_error("create a file in", folder, ENOSPC);
  flock(file.get(), LOCK_EX | LOCK_NB);
  for (unsigned number = 0;; ++number) {
    fs::path path = folder / ProcessFileName(identity.host, identity.pid, number).c_str();
    if (OCLZE_TRY(staging.publish(path))) return NewFile{std::move(file), std::move(path)};
  }
}

ProcessFile::ProcessFile(Ledger ledger, std::optional<NewFile> file) : ledger_(std::move(ledger)) {
  if (!file) return;
  header_ = map_file(file->descriptor, 0, sizeof(FileHeader), true);
  if (header_) file_.emplace(std::move(file->descriptor), std::move(file->path), header_.get());
}

std::optional<fs::path> ProcessFile::folder() const {
  return file_ ? std::optional(file_->present_path().parent_path()) : std::nullopt;
}

std::shared_ptr<Chunk> ProcessFile::add_chunk(std::size_t size, std::uint32_t stream,
                                              Purpose purpose) {
  if (!file_) return nullptr;
  std::unique_lock lock(mutex_);
  const Descriptor& file = file_->descriptor();
  if (!fits_file_size_limit(size_ + size, purpose) || !ledger_.take(size, purpose, file))
    return nullptr;
  Mapping mapping = allocate(file, size_, size) ? map_file(file, size_, size, true) : nullptr;
  if (!mapping) {
    ledger_.give_back(size);
    return nullptr;
  }
  // The chunk's header is written before the file's size, so a chunk without one is damaged.
  const ChunkHeader first{.magic = chunk_magic,
                          .size = static_cast<std::uint32_t>(size),
                          .stream = stream,
                          .thread = static_cast<std::uint32_t>(gettid())};
  std::memcpy(mapping.get(), &first, sizeof first);
  auto chunk = std::make_shared<Chunk>(std::move(mapping), size_, size);
  size_ += size;
  header().size.set(size_);
  if (chunks_.size() == chunks_.capacity())
    std::erase_if(chunks_, std::mem_fn(&std::weak_ptr<Chunk>::expired));
  chunks_.push_back(chunk);
  lock.unlock();

  madvise(chunk->data(), size, MADV_POPULATE_WRITE);  // One call takes the place of many faults.
  return chunk;
}

void ProcessFile::exiting(int exit_code, std::uint64_t now_ns) {
  if (!header_) return;
  header().exited_us.set(now_ns / 1000);
  header().ending.set(ending_seen_inside | W_EXITCODE(static_cast<std::uint8_t>(exit_code), 0U));
  const std::lock_guard lock(mutex_);
  for (const auto& each : chunks_) {
    if (const auto chunk = each.lock()) chunk->seal_settled();
  }
}

}  // namespace oclze::trace
