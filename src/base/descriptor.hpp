#pragma once

#include <unistd.h>

#include <array>
#include <cerrno>
#include <filesystem>
#include <optional>
#include <string>
#include <utility>

#include <oclze/bytes.hpp>

namespace oclze {

/// Owns a file descriptor. Its functions report failure as false or empty, with the cause in errno.
class Descriptor {
 public:
  explicit Descriptor(int descriptor) : descriptor_(descriptor) {}
  Descriptor(Descriptor&& other) noexcept : descriptor_(other.release()) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(descriptor_, other.descriptor_);
    return *this;
  }
  ~Descriptor() { close(); }

  explicit operator bool() const { return descriptor_ >= 0; }
  int get() const { return descriptor_; }

  int release() { return std::exchange(descriptor_, -1); }

  bool write_all(ByteView bytes) const {
    for (std::size_t done = 0; done < bytes.size();) {
      const auto count =
          TEMP_FAILURE_RETRY(write(descriptor_, bytes.data() + done, bytes.size() - done));
      if (count < 0) return false;
      done += static_cast<std::size_t>(count);
    }
    return true;
  }

  /// Gives fewer bytes if the file ends first.
  std::optional<std::string> read_all(std::size_t size) const {
    std::string contents(size, '\0');
    for (std::size_t done = 0; done < contents.size();) {
      const auto count = TEMP_FAILURE_RETRY(read(descriptor_, &contents[done], size - done));
      if (count < 0) return std::nullopt;
      if (count == 0) contents.resize(done);
      done += static_cast<std::size_t>(count);
    }
    return contents;
  }

  /// Gives what came before the end or an error.
  std::string read_to_end() const {
    std::string contents;
    for (auto part = read_all(1 << 16); part && !part->empty(); part = read_all(1 << 16))
      contents += *part;
    return contents;
  }

  bool close() { return descriptor_ < 0 || ::close(std::exchange(descriptor_, -1)) == 0; }

 private:
  int descriptor_;
};

/// Takes the numbers of any closed standard streams, with descriptors that refuse to be read or
/// written, as closed ones do. Programs that this process starts still find those streams closed.
std::array<Descriptor, 3> occupy_closed_streams();

/// Opens a file, to be closed on exec. It never gets the number of a closed standard stream, or
/// whatever the host prints would land in it.
Descriptor open_file(const std::filesystem::path& path, int flags, unsigned mode = 0);

/// Gives the present path of an open file, which follows it when it is renamed. `link` is the
/// file's entry under /proc. Gives an empty path if that cannot be read.
std::filesystem::path path_behind(const std::filesystem::path& link);
std::filesystem::path proc_link_of(const Descriptor& file);

}  // namespace oclze
