#include "trace/mapping.hpp"
#include <fcntl.h>
#include <linux/fs.h>
#include <sys/ioctl.h>
#include <sys/mman.h>

#include <cerrno>
#include <tuple>

#include "base/error.hpp"
#include "trace/format.hpp"

namespace oclze::trace {
namespace {

/// Btrfs would need new space each time that a page is written again, and raise SIGBUS without it.
/// Other file systems refuse the flag.
void forbid_copy_on_write(const Descriptor& empty_file) {
  int flags = 0;
  if (ioctl(empty_file.get(), FS_IOC_GETFLAGS, &flags) != 0) return;
  flags |= FS_NOCOW_FL;
  ioctl(empty_file.get(), FS_IOC_SETFLAGS, &flags);
}

}  // namespace

Mapping map_file(const Descriptor& file, std::size_t offset, std::size_t size, bool writable) {
  const std::size_t lead = offset % static_cast<std::size_t>(getpagesize());
  void* memory = mmap(nullptr, lead + size, PROT_READ | (writable ? PROT_WRITE : 0), MAP_SHARED,
                      file.get(), static_cast<off_t>(offset - lead));
  if (memory == MAP_FAILED) return nullptr;  // NOLINT(performance-no-int-to-ptr)
  return {static_cast<std::byte*>(memory) + lead,
          [lead, size](std::byte* start) { munmap(start - lead, lead + size); }};
}

bool allocate(const Descriptor& file, std::size_t offset, std::size_t size) {
  errno = exceeds_file_size_limit(offset + size) ? EFBIG : EINTR;
  while (errno == EINTR)
    errno = posix_fallocate(file.get(), static_cast<off_t>(offset), static_cast<off_t>(size));
  if (errno != 0) return false;

  // This write is only for speed, so its failure does not matter. It brings the pages in as a few
  // large ones, at a third of the cost of faulting them in.
  static constinit std::array<std::byte, largest_chunk> zeros{};
  std::ignore = pwrite(file.get(), zeros.data(), size, static_cast<off_t>(offset));
  return true;
}

Result<Descriptor> create_mappable(const Staging& staging, ByteView contents, std::size_t size) {
  Descriptor file = open_file(staging.path(), O_RDWR | O_CREAT | O_EXCL, 0666);
  if (file) forbid_copy_on_write(file);
  if (!file || !allocate(file, 0, size) || !file.write_all(contents))
    return file_error("create a file in", staging.path().parent_path(), errno);
  return file;
}

}  // namespace oclze::trace
