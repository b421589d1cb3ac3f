#pragma once

#include <functional>

#include "base/files.hpp"
#include "capture/launch.hpp"

namespace oclze::capture {

namespace layout {
/// The folder in a recording that has a folder for each capture.
inline constexpr const char* captures = "captures";
/// The file in that folder that says what was asked for.
inline constexpr const char* requests = "requests";
inline constexpr const char* manifest = "manifest.json";
}  // namespace layout

const char* file_ending(InputKind kind);

/// Gives the folder of a capture in which a unit's headers lie under their own names.
std::string include_folder(std::size_t unit);

/// Says whether a header of this name can lie in that folder.
bool fits_include_folder(const fs::path& name);

/// Makes the recording's folder of captures if it is new, and notes the requests in it.
Result<void> note_requests(const fs::path& recording, std::string_view requests);

/// Writes one capture, which only its owner can read.
class Writer {
 public:
  /// Books bytes that are about to be written, and says whether there is room for them.
  using TakeRoom = std::function<bool(std::uint64_t bytes)>;

  /// Makes a new folder in the recording, and stores the launch's program in it.
  static Result<Writer> create(const fs::path& recording, Launch& launch, TakeRoom take_room);

  /// Equal contents are stored once, and captures of one recording share them by hard links.
  Result<Blob> store_memory(ByteView contents) const;

  /// Replaces the manifest in one step.
  Result<void> describe(const Launch& launch) const;

  void remove() const;

 private:
  Writer(fs::path folder, TakeRoom take_room)
      : folder_(std::move(folder)), take_room_(std::move(take_room)) {}

  Result<void> write(const std::string& file, ByteView contents) const;
  Result<void> store(Blob& blob, const std::string& file) const;
  Result<void> store(Unit& unit, std::size_t index) const;

  fs::path folder_;
  TakeRoom take_room_;
};

/// Gives the folders of a recording's captures, by name and then by number.
Result<std::vector<fs::path>> captures_in(const fs::path& recording);

/// Reads a capture's manifest, and none of its other files.
Result<Launch> read_launch(const fs::path& folder);

/// Reads all of the launch's files, and refuses one that has changed or is outside the folder.
Result<void> load_files(const fs::path& folder, Launch& launch);

}  // namespace oclze::capture
