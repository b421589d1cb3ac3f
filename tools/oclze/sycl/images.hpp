#pragma once

#include <map>
#include <string>

#include "binary/elf.hpp"

/// Finds the device code that Intel's SYCL compiler puts into a host's files.
namespace oclze::sycl {

/// The code of some kernels for one kind of device. It views the file.
struct Image {
  /// Is "spir64" for SPIR-V, "spir64_gen" for code that was compiled for Intel's GPUs, and so on.
  std::string_view target;
  std::string_view compile_options;
  std::string_view link_options;
  /// The numbers that the compiler left for the runtime, such as "optLevel".
  std::map<std::string_view, std::uint32_t> properties;
  /// The code as it is stored, which may be compressed.
  ByteView stored;

  Result<std::string> unpack(std::size_t limit) const;
};

/// Says whether this is an ELF file for a CPU. It may be cut short.
bool is_host_file(ByteView file);

/// Lists the images that the file would hand to the SYCL runtime.
Result<std::vector<Image>> find_images(const binary::Elf& elf);

/// Counts the images that the file's own index lists. Those of OpenMP are among them.
std::size_t count_listed_images(const binary::Elf& elf);

}  // namespace oclze::sycl
