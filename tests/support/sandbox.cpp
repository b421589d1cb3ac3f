#include "support/sandbox.hpp"

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>

namespace oclze::test {
namespace {

void assign(const std::string& name, const std::optional<std::string>& value) {
  if (value) {
    setenv(name.c_str(), value->c_str(), 1);
  } else {
    unsetenv(name.c_str());
  }
}

}  // namespace

Sandbox::Sandbox() {
  std::string pattern = fs::temp_directory_path() / "oclze-test-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot create " + pattern);
  folder_ = pattern;
  fs::current_path(folder_);
  for (const char* name :
       {"OCLZE_JIT_DUMP", "OCLZE_DUMP_DIR", "ONEDNN_JIT_DUMP", "DNNL_JIT_DUMP", "OCLZE_CACHE",
        "OCLZE_CACHE_DIR", "OCLZE_CACHE_MAX_SIZE", "OCLZE_CACHE_SLOW_FILL"}) {
    set(name, std::nullopt);
  }
}

Sandbox::~Sandbox() {
  for (const auto& [name, value] : previous_values_) assign(name, value);
  std::error_code ignored;
  fs::current_path(previous_folder_, ignored);
  fs::remove_all(folder_, ignored);
}

void Sandbox::set(const std::string& name, const std::optional<std::string>& value) {
  const char* previous = std::getenv(name.c_str());
  previous_values_.try_emplace(
      name, previous != nullptr ? std::optional<std::string>(previous) : std::nullopt);
  assign(name, value);
}

void write(const fs::path& path, std::string_view contents) {
  fs::create_directories(fs::absolute(path).parent_path());
  if (!(std::ofstream(path, std::ios::binary) << contents)) {
    throw std::runtime_error("cannot write " + path.native());
  }
}

std::string read(const fs::path& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path.native());
  std::ostringstream contents;
  contents << file.rdbuf();
  return contents.str();
}

std::vector<std::string> names_in(const fs::path& folder) {
  std::vector<std::string> names;
  for (const auto& entry : fs::directory_iterator(folder)) names.push_back(entry.path().filename());
  std::ranges::sort(names);
  return names;
}

fs::path only_entry(const fs::path& folder) {
  const auto names = names_in(folder);
  if (names.size() != 1) {
    throw std::runtime_error(folder.native() + " has " + std::to_string(names.size()) + " entries");
  }
  return folder / names.front();
}

}  // namespace oclze::test
