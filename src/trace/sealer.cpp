#include "trace/sealer.hpp"

#include <tuple>

#include "trace/chunk.hpp"
#include "trace/decode.hpp"
#include "trace/ending_mark.hpp"
#include "trace/reader.hpp"

namespace oclze::trace {
namespace {

void seal_chunks(const Process& process) {
  const Descriptor file = open_file(process.file, O_RDWR);
  std::string buffer;
  for (std::uint64_t offset = block_size, size = 0; offset < process.size; offset += size) {
    const std::string_view start = read_at(file, offset, sizeof(ChunkHeader), buffer);
    size = size_of_chunk(start);
    if (size == 0) return;
    if (sealed_size(decode<ChunkHeader>(start).seal) == size) continue;
    const std::string_view chunk = read_at(file, offset, size, buffer);
    // A new seal would hide the damage that an old one shows.
    if (chunk.size() < size || !check_seal(chunk, offset)) continue;
    const std::uint64_t seal = seal_of(chunk, offset);
    std::ignore = pwrite(file.get(), &seal, sizeof seal, static_cast<off_t>(offset));
  }
}

}  // namespace

void seal_finished_processes(const fs::path& folder) {
  const std::string host = this_host().data();
  std::vector<std::string> ignored;
  for (const fs::path& path : list_folder(folder)) {
    if (path.extension() != file_extension) continue;
    const auto process = open_process(path, ignored);
    if (process && process->is_finished && process->host == host) seal_chunks(*process);
  }
}

}  // namespace oclze::trace
