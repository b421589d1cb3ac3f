#include "trace/counters.hpp"
#include <fcntl.h>

#include <fstream>
#include <limits>

#include "base/add_once.hpp"
#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"
#include "trace/folder.hpp"

namespace oclze::trace {
namespace {

constexpr std::string_view magic = "oclze-counters";
constexpr std::uint64_t counters_version = 2;
constexpr const char* extension = ".tsv";
constexpr std::string_view unknown = "-";
constexpr std::string_view full_mark = "full";
constexpr std::string_view samples_ended =
    "a device's samples end early, at the recording's size limit or the disk's reserve";

using Fields = std::vector<std::string>;

constexpr std::size_t checksum_digits = 8;

std::string checksum_field(std::string_view text) {
  return '\t' + Hasher().add(text).hex().substr(0, checksum_digits);
}

std::string finished_line(const std::string& text) { return text + checksum_field(text) + '\n'; }

/// Gives a line without its checksum, or nothing if that does not match.
std::optional<std::string_view> checked(std::string_view line) {
  const std::string_view text = line.substr(0, line.rfind('\t'));
  return line.substr(text.size()) == checksum_field(text) ? std::optional(text) : std::nullopt;
}

class Lines {
 public:
  explicit Lines(const fs::path& path) {
    std::error_code ignored;
    if (fs::is_regular_file(path, ignored)) in_.open(path);
  }

  /// Gives no fields for a damaged line, and nothing at the end.
  std::optional<Fields> next() {
    in_.getline(line_.data(), static_cast<std::streamsize>(line_.size()));
    if (in_.gcount() == 0) return std::nullopt;
    const std::string_view line(line_.data(), static_cast<std::size_t>(in_.gcount() - 1));
    if (in_.good()) return fields_of(line);
    // A last line without a newline is still being written, unless only that newline is damaged.
    if (in_.eof()) return checked(line) ? std::optional(fields_of(line)) : std::nullopt;
    in_.clear();
    in_.ignore(std::numeric_limits<std::streamsize>::max(), '\n');
    return Fields();  // The line is too long to be ours.
  }

 private:
  Fields fields_of(std::string_view line) {
    line = without_byte_order_mark(line.substr(0, line.find_last_not_of('\r') + 1));
    // Only the lines of version 2 end in a checksum.
    if (!has_checksums_)
      has_checksums_ = line.starts_with(fmt::format("{}\t{}\t", magic, counters_version));
    return split(*has_checksums_ ? checked(line).value_or("") : line, "\t");
  }

  std::ifstream in_;
  std::string line_ = std::string(64 << 10, '\0');
  std::optional<bool> has_checksums_;
};

Result<CounterHeader> read_header(const fs::path& path, Lines& lines) {
  const Error damaged =
      make_error(ErrorKind::invalid_argument, "{} has a damaged header", path.native());
  const Fields first = lines.next().value_or(Fields());
  if (first.size() < 2 || first[0] != magic) return damaged;
  const auto found = parse_number<std::uint64_t>(first[1]).value_or(0);
  if (found > counters_version) return newer_format(path, found, counters_version);
  if (found == 0 || first.size() < 6) return damaged;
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
      finished_line(fmt::format("{}\t{}\t{}\t{}\t{}\t{}", magic, counters_version,
                                header.host.empty() ? std::string(unknown) : printable(header.host),
                                header.started_ns, header.started_unix_ns, header.tracks.size()));
  for (const CounterTrack& track : header.tracks) {
    text += finished_line(fmt::format("{}\t{}\t{}", printable(track.name), track.unit,
                                      track.is_mean ? "mean" : "instant"));
  }
  const auto ledger = OCLZE_TRY(Ledger::open(recording));
  const fs::path folder = recording / layout::monitor;
  OCLZE_TRY(make_directories(folder));
  const fs::path path = folder / fmt::format("{}.{}{}", safe_file_name(header.host),
                                             safe_file_name(device), extension);
  if (!OCLZE_TRY(publish_file(path, text))) return nullptr;
  auto writer = std::make_unique<CounterWriter>(path, ledger);
  if (!writer->file_) return file_error("write", path, errno);
  ledger.file().used.add(text.size() + block_size);
  return writer;
}

CounterWriter::CounterWriter(fs::path path, Ledger ledger)
    : path_(std::move(path)),
      file_(open_file(path_, O_WRONLY | O_APPEND)),
      ledger_(std::move(ledger)) {}

Result<void> CounterWriter::add(std::uint64_t now_ns,
                                std::span<const std::optional<double>> values) const {
  std::string line = std::to_string(now_ns);
  for (const auto& value : values) {
    line += value ? fmt::format("\t{:.7g}", *value) : fmt::format("\t{}", unknown);
  }
  line = finished_line(line);
  if (!ledger_.take(line.size(), Purpose::records, file_)) {
    file_.write_all(finished_line(std::string(full_mark)));
    return make_error(ErrorKind::system, "{}", samples_ended);
  }
  if (file_.write_all(line)) return {};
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
    if (!fields->empty() && fields->front() == full_mark) {
      add_once(warnings, std::string(samples_ended));
      continue;
    }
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
