#pragma once

#include <unistd.h>

#include <cerrno>
#include <optional>
#include <string>
#include <utility>

#include <oclze/bytes.hpp>

namespace oclze {

/// Owns a file descriptor. Its functions report failure as false or empty, with the cause in errno.
class Descriptor {
 public:
  explicit Descriptor(int descriptor) : descriptor_(descriptor) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() { close(); }

  explicit operator bool() const { return descriptor_ >= 0; }
  int get() const { return descriptor_; }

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

  bool close() { return descriptor_ < 0 || ::close(std::exchange(descriptor_, -1)) == 0; }

 private:
  int descriptor_;
};

}  // namespace oclze
