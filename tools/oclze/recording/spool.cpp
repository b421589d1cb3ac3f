#include "recording/spool.hpp"

#include <cstdlib>

#include "base/files.hpp"
#include "trace/decode.hpp"

namespace oclze::recording {

std::uint64_t Spool::append(std::string_view bytes) {
  constexpr std::size_t most_in_memory = std::size_t{1} << 20;
  const std::uint64_t position = written_ + rest_.size();
  rest_ += bytes;
  if (rest_.size() >= most_in_memory && has_room_) write_out();
  return position;
}

void Spool::write_out() {
  if (!file_) {
    std::error_code ignored;
    std::string path = fs::temp_directory_path(ignored) / "oclze-XXXXXX";
    file_ = Descriptor(mkostemp(path.data(), O_CLOEXEC));
    if (file_) fs::remove(path, ignored);
  }
  has_room_ = file_ && !exceeds_file_size_limit(written_ + rest_.size()) && file_.write_all(rest_);
  if (!has_room_) return;
  written_ += rest_.size();
  rest_.clear();
}

std::string_view Spool::read(std::uint64_t position, std::size_t size, std::string& buffer) const {
  if (position >= written_) return std::string_view(rest_).substr(position - written_, size);
  return trace::read_at(file_, position, size, buffer);
}

}  // namespace oclze::recording
