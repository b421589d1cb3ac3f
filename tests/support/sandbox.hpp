#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace oclze::test {

namespace fs = std::filesystem;

/// An empty working folder and a changeable environment, both put back on destruction.
class Sandbox {
 public:
  Sandbox();
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;
  ~Sandbox();

  const fs::path& folder() const { return folder_; }
  /// An empty optional removes the variable.
  void set(const std::string& name, const std::optional<std::string>& value);

 private:
  fs::path previous_folder_ = fs::current_path();
  fs::path folder_;
  std::map<std::string, std::optional<std::string>> previous_values_;
};

/// Makes the folders above it too.
void write(const fs::path& path, std::string_view contents);
std::string read(const fs::path& path);

/// The names in a folder, sorted, hidden ones included.
std::vector<std::string> names_in(const fs::path& folder);

/// The path of a folder's one entry. Any other number of entries ends the test.
fs::path only_entry(const fs::path& folder);

}  // namespace oclze::test
