#include "base/kernel_names.hpp"
#include <cxxabi.h>
#include <fnmatch.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

#include "base/error.hpp"
#include "base/text.hpp"

namespace oclze {

std::vector<std::string> sorted_kernel_names(std::vector<std::string> names) {
  std::erase(names, shared_code_kernel);
  std::ranges::sort(names);
  return names;
}

std::string demangled(const std::string& name) {
  // Without the prefix, a kernel named "f" would come out as "float".
  if (!name.starts_with("_Z")) return name;
  const std::unique_ptr<char, decltype(&std::free)> text(
      abi::__cxa_demangle(name.c_str(), nullptr, nullptr, nullptr), std::free);
  if (!text) return name;
  // SYCL names a kernel after a type.
  constexpr std::string_view of_type = "typeinfo name for ";
  const std::string_view readable = text.get();
  return std::string(readable.substr(readable.starts_with(of_type) ? of_type.size() : 0));
}

bool matches_any(const std::vector<std::string>& patterns, const std::string& name) {
  const std::string readable = demangled(name);
  return std::ranges::any_of(patterns, [&](const std::string& pattern) {
    return pattern == readable || fnmatch(pattern.c_str(), name.c_str(), 0) == 0 ||
           fnmatch(pattern.c_str(), readable.c_str(), 0) == 0;
  });
}

Error no_such_kernel(std::string_view name, std::vector<std::string> names, Error refusal) {
  constexpr std::size_t most_shown = 20;
  if (names.size() > most_shown) {
    names[most_shown] = fmt::format("and {} more", names.size() - most_shown);
    names.resize(most_shown + 1);
  }
  refusal.kind = ErrorKind::invalid_argument;
  return in_context(fmt::format("no kernel '{}' among [{}]", name, join(names, ", ")),
                    std::move(refusal));
}

}  // namespace oclze
