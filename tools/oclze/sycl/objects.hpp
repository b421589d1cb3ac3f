#pragma once

#include "binary/elf.hpp"

/// An object file holds its device code as the compiler's bitcode, which only that compiler can
/// turn into images.
namespace oclze::sycl {

bool has_bitcode(const binary::Elf& elf);

/// Has icpx link the object's device code, and gives an object file with the images. `gpus` are
/// needed if the object was made only for compiling ahead of time, and names no GPU itself.
Result<std::string> link_device_code(ByteView file, const binary::Elf& elf,
                                     const std::vector<std::string>& gpus);

}  // namespace oclze::sycl
