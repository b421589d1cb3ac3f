#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace oclze::recording {

/// Numbers names, so that items of a fixed size can refer to them. The empty name is 0.
class NameTable {
 public:
  NameTable() { id_of(""); }
  NameTable(const NameTable&) = delete;
  NameTable& operator=(const NameTable&) = delete;

  std::uint32_t id_of(std::string_view name) {
    auto found = ids_.find(name);
    if (found == ids_.end()) {
      found = ids_.emplace(name, static_cast<std::uint32_t>(names_.size())).first;
      names_.push_back(&found->first);
    }
    return found->second;
  }

  const std::string& operator[](std::uint32_t id) const { return *names_[id]; }

 private:
  std::map<std::string, std::uint32_t, std::less<>> ids_;
  std::vector<const std::string*> names_;
};

}  // namespace oclze::recording
