#pragma once

#include <map>
#include <unordered_map>

#include "binary/elf.hpp"

namespace oclze::sycl {

/// The data of a host's ELF file as it would be in memory, with its pointers relocated.
class Addresses {
 public:
  /// Views what `elf` views.
  static Result<Addresses> of(const binary::Elf& elf);

  /// Gives each section of data by its address.
  const std::map<std::uint64_t, ByteView>& sections() const { return sections_; }

  /// These fail for an address that is not in the file.
  Result<ByteView> bytes(std::uint64_t first, std::uint64_t end) const;
  Result<std::uint64_t> word(std::uint64_t address) const;
  /// Gives the string that the pointer at this address leads to, and "" for a null pointer.
  Result<std::string_view> text_behind(std::uint64_t address) const;

 private:
  Result<ByteView> rest_of_section(std::uint64_t address) const;

  std::map<std::uint64_t, ByteView> sections_;
  std::unordered_map<std::uint64_t, std::uint64_t> relocated_;
};

}  // namespace oclze::sycl
