#pragma once

#include <cstring>
#include <map>
#include <string>

#include "binary/elf.hpp"

namespace oclze::assemble {

template <class T>
std::string bytes_of(const T& value) {
  std::string bytes(sizeof value, '\0');
  std::memcpy(bytes.data(), &value, sizeof value);
  return bytes;
}

/// New contents for sections, by their indices.
using NewSections = std::map<std::size_t, std::string>;

/// Lays a GPU's ELF file out again. Each section keeps its index. Those from which a driver could
/// build the program again, or that describe the old code to a tool, are left empty.
Result<std::string> write_elf(ByteView file, const binary::Elf& elf, const NewSections& changed);

}  // namespace oclze::assemble
