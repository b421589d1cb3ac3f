#include "trace/process_file.hpp"
#include <fcntl.h>
#include <linux/fs.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/statvfs.h>

#include <cerrno>
#include <cstring>
#include <tuple>

#include "base/descriptor.hpp"
#include "base/error.hpp"
#include "trace/disk_reserve.hpp"
#include "trace/folder.hpp"
#include "trace/rank.hpp"

namespace oclze::trace {
namespace {

/// Leaves the cause of a failure in errno.
Mapping allocate(const Descriptor& file, std::size_t offset, std::size_t size) {
  if (!file) return nullptr;
  errno = exceeds_file_size_limit(offset + size) ? EFBIG : EINTR;
  while (errno == EINTR)
    errno = posix_fallocate(file.get(), static_cast<off_t>(offset), static_cast<off_t>(size));
  if (errno != 0) return nullptr;

  // Only for speed, so a failure does not matter: a write brings its pages in as a few large ones,
  // at a third of the cost of faulting them in.
  static constinit std::array<std::byte, chunk_size> zeros{};
  std::ignore = pwrite(file.get(), zeros.data(), size, static_cast<off_t>(offset));
  return map_file(file.get(), offset, size, true);
}

/// A file system that does not state its size is taken to have room.
bool leaves_reserve(const Descriptor& file, std::size_t new_size) {
  struct statvfs disk {};
  if (fstatvfs(file.get(), &disk) != 0 || disk.f_blocks == 0) return true;
  return disk.f_bavail * disk.f_frsize >=
         chunk_size + disk_reserve(disk.f_blocks * disk.f_frsize, new_size);
}

/// Btrfs would need new space each time that a page is written again, and raise SIGBUS without it.
/// Other file systems refuse the flag.
void forbid_copy_on_write(const Descriptor& empty_file) {
  int flags = 0;
  if (ioctl(empty_file.get(), FS_IOC_GETFLAGS, &flags) != 0) return;
  flags |= FS_NOCOW_FL;
  ioctl(empty_file.get(), FS_IOC_SETFLAGS, &flags);
}

FileHeader describe_process(std::uint64_t now_ns) {
  const auto rank = rank_from_environment();
  FileHeader header{.magic = file_magic,
                    .version = format_version,
                    .pid = static_cast<std::uint32_t>(getpid()),
                    .rank = rank ? static_cast<std::int64_t>(rank->number) : -1,
                    .started_ns = now_ns,
                    .started_unix_ns = unix_time_ns()};
  host_name().copy(header.host.data(), header.host.size() - 1);
  std::string_view(program_invocation_short_name)
      .copy(header.program.data(), header.program.size() - 1);
  return header;
}

}  // namespace

Mapping map_file(int descriptor, std::size_t offset, std::size_t size, bool writable) {
  void* memory = mmap(nullptr, size, PROT_READ | (writable ? PROT_WRITE : 0), MAP_SHARED,
                      descriptor, static_cast<off_t>(offset));
  if (memory == MAP_FAILED) return nullptr;  // NOLINT(performance-no-int-to-ptr)
  return {static_cast<std::byte*>(memory), [size](std::byte* start) { munmap(start, size); }};
}

Result<std::unique_ptr<ProcessFile>> ProcessFile::create(const fs::path& folder,
                                                         std::uint64_t now_ns) {
  auto file = std::make_unique<ProcessFile>();
  const Staging staging(folder);
  Descriptor descriptor = open_file(staging.path(), O_RDWR | O_CREAT | O_EXCL, 0666);
  if (descriptor) forbid_copy_on_write(descriptor);
  file->header_ = allocate(descriptor, 0, sizeof(FileHeader));
  if (!file->header_) return file_error("create a file in", folder, errno);
  file->header() = describe_process(now_ns);

  // A process id comes up again after exec, and in other containers.
  fs::path path;
  bool published = false;
  for (int n = 0; !published; ++n) {
    path = folder /
           fmt::format("{}.{}.{}{}", safe_file_name(host_name()), getpid(), n, file_extension);
    published = OCLZE_TRY(staging.publish(path));
  }
  file->file_.emplace(std::move(descriptor), std::move(path), file->header_.get());
  return file;
}

std::unique_ptr<ProcessFile> ProcessFile::for_counting_only() const {
  auto counter = std::make_unique<ProcessFile>();
  counter->header_ = header_;
  return counter;
}

Mapping ProcessFile::add_chunk() {
  if (!file_) return nullptr;
  std::unique_lock lock(mutex_);
  const Descriptor& file = file_->descriptor();
  const std::size_t offset = header_size + header().chunks * chunk_size;
  if (!leaves_reserve(file, offset + chunk_size)) return nullptr;
  Mapping chunk = allocate(file, offset, chunk_size);
  if (!chunk) return nullptr;
  // Before it is counted, so that a counted chunk without this is known to be damaged.
  const ChunkRecord first{{RecordKind::chunk, 1}, static_cast<std::uint32_t>(gettid())};
  std::memcpy(chunk.get(), &first, sizeof first);
  ++header().chunks;
  lock.unlock();

  madvise(chunk.get(), chunk_size, MADV_POPULATE_WRITE);  // One call, in place of 64 faults.
  return chunk;
}

}  // namespace oclze::trace
