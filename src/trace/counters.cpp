#include "trace/counters.hpp"
#include <fcntl.h>

#include <fstream>
#include <limits>

#include "base/error.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"
#include "trace/folder.hpp"

namespace oclze::trace {
namespace {

constexpr std::string_view magic = "oclze-counters";
constexpr std::uint64_t version = 1;
constexpr const char* extension = ".tsv";
constexpr std::string_view unknown = "-";

using Fields = std::vector<std::string>;

class Lines {
 public:
  explicit Lines(const fs::path& path) {
    std::error_code ignored;
    if (fs::is_regular_file(path, ignored)) in_.open(path);
  }

  /// Empty at the end. A last line without its newline is still being written, or was cut.
  std::optional<Fields> next() {
    in_.getline(line_.data(), static_cast<std::streamsize>(line_.size()));
    if (in_.good())
      return split({line_.data(), static_cast<std::size_t>(in_.gcount() - 1)}, "\t\r");
    if (in_.eof() || in_.gcount() == 0) return std::nullopt;
    in_.clear();
    in_.ignore(std::numeric_limits<std::streamsize>::max(), '\n');
    return Fields();  // Too long to be ours.
  }

 private:
  std::ifstream in_;
  std::string line_ = std::string(64 << 10, '\0');
};

Result<CounterHeader> read_header(const fs::path& path, Lines& lines) {
  const Error damaged =
      make_error(ErrorKind::invalid_argument, "{} has a damaged header", path.native());
  const Fields first = lines.next().value_or(Fields());
  if (first.size() < 2 || without_byte_order_mark(first[0]) != magic) return damaged;
  const auto found = parse_number<std::uint64_t>(first[1]).value_or(0);
  if (found > version) return newer_format(path, found, version);
  if (first.size() < 6) return damaged;
  const auto started_ns = parse_number<std::uint64_t>(first[3]);
  const auto started_unix_ns = parse_number<std::uint64_t>(first[4]);
  const auto tracks = parse_number<std::uint16_t>(first[5]);
  if (!started_ns || !started_unix_ns || !tracks) return damaged;

  CounterHeader header{first[2], *started_ns, *started_unix_ns};
  while (header.tracks.size() < *tracks) {
    const Fields track = lines.next().value_or(Fields());
    if (track.size() < 3) return damaged;
    header.tracks.push_back({track[0], track[1], track[2] == "mean"});
  }
  return header;
}

}  // namespace

Result<std::unique_ptr<CounterWriter>> CounterWriter::create(const fs::path& recording,
                                                             std::string_view device,
                                                             const CounterHeader& header) {
  std::string text =
      fmt::format("{}\t{}\t{}\t{}\t{}\t{}\n", magic, version,
                  header.host.empty() ? std::string(unknown) : printable(header.host),
                  header.started_ns, header.started_unix_ns, header.tracks.size());
  for (const CounterTrack& track : header.tracks) {
    text += fmt::format("{}\t{}\t{}\n", printable(track.name), track.unit,
                        track.is_mean ? "mean" : "instant");
  }
  const fs::path folder = recording / layout::monitor;
  OCLZE_TRY(make_directories(folder));
  const fs::path path = folder / fmt::format("{}.{}{}", safe_file_name(header.host),
                                             safe_file_name(device), extension);
  if (!OCLZE_TRY(publish_file(path, text))) return nullptr;
  auto writer = std::make_unique<CounterWriter>(path);
  if (!writer->file_) return file_error("write", path, errno);
  return writer;
}

CounterWriter::CounterWriter(fs::path path)
    : path_(std::move(path)), file_(open_file(path_, O_WRONLY | O_APPEND)) {}

Result<void> CounterWriter::add(std::uint64_t now_ns,
                                std::span<const std::optional<double>> values) const {
  std::string line = std::to_string(now_ns);
  for (const auto& value : values) {
    line += value ? fmt::format("\t{:.7g}", *value) : fmt::format("\t{}", unknown);
  }
  if (file_.write_all(line + '\n')) return {};
  return file_error("write", path_, errno);
}

Result<std::vector<CounterFile>> find_counter_files(const fs::path& recording,
                                                    std::vector<std::string>& warnings) {
  std::vector<CounterFile> files;
  for (const fs::path& path : list_folder(recording / layout::monitor)) {
    if (path.extension() != extension) continue;
    Lines lines(path);
    auto header = read_header(path, lines);
    if (!header && header.error().kind == ErrorKind::unsupported) return header.error();
    if (header) {
      files.push_back({path, *std::move(header)});
    } else {
      warnings.push_back(header.error().message + "; it is left out");
    }
  }
  return files;
}

void read_counters(const CounterFile& file, const CounterSink& sink,
                   std::vector<std::string>& warnings) {
  Lines lines(file.path);
  if (!read_header(file.path, lines)) return;
  const auto& tracks = file.header.tracks;
  std::uint64_t before_ns = file.header.started_ns;
  std::size_t damaged = 0;
  while (const auto fields = lines.next()) {
    const auto ns = fields->size() > tracks.size() ? parse_number<std::uint64_t>(fields->front())
                                                   : std::nullopt;
    if (!ns) {
      ++damaged;
      continue;
    }
    for (std::size_t i = 0; i < tracks.size(); ++i) {
      if (const auto value = parse_number<double>((*fields)[i + 1])) {
        sink(tracks[i], tracks[i].is_mean ? before_ns : *ns, *value);
      }
    }
    before_ns = *ns;
  }
  if (damaged > 0) {
    warnings.push_back(fmt::format("{} is damaged in {} of its lines; the rest is included",
                                   file.path.native(), damaged));
  }
}

}  // namespace oclze::trace
