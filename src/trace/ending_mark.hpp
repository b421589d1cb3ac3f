#pragma once

// A parent may wait for its children in a signal handler. So the code here allocates nothing, takes
// no lock, and needs only the C library.

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <charconv>
#include <cstring>
#include <string_view>

#include "trace/format.hpp"

namespace oclze::trace {

using HostName = decltype(ProcessIdentity::host);

inline HostName this_host() {
  HostName name{};
  gethostname(name.data(), name.size() - 1);
  return name;
}

/// The name of a process's file. A process id comes up again after exec, and in other containers,
/// so each process takes the first `number` that is free.
class ProcessFileName {
 public:
  ProcessFileName(const HostName& host, std::uint32_t pid, unsigned number) {
    for (const char c : std::string_view(host.data(), strnlen(host.data(), host.size()))) {
      const bool plain = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9');
      append(plain ? std::string_view(&c, 1) : "_");
    }
    append_number(pid);
    append_number(number);
    append(file_extension);
  }

  const char* c_str() const { return text_.data(); }

 private:
  void append(std::string_view part) {
    for (const char c : part) text_[size_++] = c;
  }
  void append_number(std::uint32_t number) {
    std::array<char, 16> digits{'.'};
    append({digits.data(), std::to_chars(&digits[1], digits.end(), number).ptr});
  }

  std::array<char, 128> text_{};
  std::size_t size_ = 0;
};

constexpr std::uint64_t ending_word(int wait_status) {
  return ending_seen_by_parent | static_cast<std::uint16_t>(wait_status);
}

/// Writes a wait status into the files of a child that has just been waited for.
/// `folder` is the descriptor of the recording's folder.
inline void mark_ending(int folder, pid_t child, int wait_status) {
  const HostName host = this_host();
  const auto pid = static_cast<std::uint32_t>(child);
  const GuardedWord ending(ending_word(wait_status));
  for (unsigned number = 0;; ++number) {
    const int file = openat(folder, ProcessFileName(host, pid, number).c_str(), O_RDWR | O_CLOEXEC);
    if (file < 0) return;
    FileHeader header{};
    // An earlier process with this id already has its ending.
    if (pread(file, &header, sizeof header, 0) == sizeof header && header.identity.host == host &&
        header.identity.version == format_version &&
        (header.ending.value().value_or(0) & ending_seen_by_parent) == 0) {
      [[maybe_unused]] const auto written =
          pwrite(file, &ending, sizeof ending, offsetof(FileHeader, ending));
    }
    close(file);
  }
}

}  // namespace oclze::trace
