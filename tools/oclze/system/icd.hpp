#pragma once

#include <string>
#include <vector>

#include "base/files.hpp"

namespace oclze::system {

/// An OpenCL driver that the loader has been told about.
struct Icd {
  /// The `.icd` file or the variable that names the driver.
  std::string origin;
  /// The exact text that the loader passes to dlopen.
  Result<std::string> library;
};

/// Gives the folder in which `.icd` files are installed.
fs::path vendors_folder();

std::vector<Icd> icds_in(const fs::path& folder);

/// The drivers that the loader will try, given its environment variables.
std::vector<Icd> selected_icds();

}  // namespace oclze::system
