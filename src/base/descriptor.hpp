#pragma once

#include <unistd.h>

#include <cerrno>
#include <utility>

#include <oclze/bytes.hpp>

namespace oclze {

/// Owns a file descriptor. Its functions report failure as false, with the cause in errno.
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

  bool close() { return descriptor_ < 0 || ::close(std::exchange(descriptor_, -1)) == 0; }

 private:
  int descriptor_;
};

}  // namespace oclze
