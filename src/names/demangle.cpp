#include "names/demangle.hpp"
#include <fnmatch.h>
#include <pthread.h>

#include <algorithm>
#include <csignal>
#include <stdexcept>

#define HAVE_DECL_BASENAME 1  // Or libiberty declares it again, in another way.
#include <libiberty/demangle.h>

namespace oclze {
namespace {

constexpr std::size_t longest_mangled = 64 << 10;
constexpr std::size_t longest_demangled = 1 << 20;

struct Demangling {
  const char* mangled;
  std::string text;
};

/// Leaves the text empty if the name cannot be read.
void* demangle(void* demangling) noexcept {
  auto& [mangled, text] = *static_cast<Demangling*>(demangling);
  // A name can refer to its own parts, and so double at each step.
  const auto append = [](const char* part, std::size_t size, void* whole) {
    if (static_cast<std::string*>(whole)->append(part, size).size() > longest_demangled)
      throw std::length_error("the name is too long");
  };
  try {
    if (cplus_demangle_v3_callback(mangled, DMGL_PARAMS | DMGL_TYPES | DMGL_NO_RECURSE_LIMIT,
                                   append, &text) == 0)
      text.clear();
  } catch (const std::exception&) {
    text.clear();
  }
  return nullptr;
}

/// The demangler takes up to a few hundred bytes of stack a character, which a program's thread may
/// not have.
void demangle_on_large_stack(Demangling& demangling) {
  pthread_attr_t attributes;
  sigset_t all;
  sigfillset(&all);
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, 1024 * longest_mangled);
  pthread_attr_setsigmask_np(&attributes, &all);
  pthread_t thread{};
  if (pthread_create(&thread, &attributes, demangle, &demangling) == 0)
    pthread_join(thread, nullptr);
  pthread_attr_destroy(&attributes);
}

}  // namespace

std::string demangled(const std::string& name) {
  // Without the prefix, a kernel named "f" would come out as "float".
  if (!name.starts_with("_Z") || name.size() > longest_mangled) return name;
  constexpr std::size_t fits_any_stack = 256;
  Demangling demangling{name.c_str()};
  if (name.size() <= fits_any_stack) {
    demangle(&demangling);
  } else {
    demangle_on_large_stack(demangling);
  }
  const std::string& text = demangling.text;
  // SYCL names a kernel after a type.
  constexpr std::string_view of_type = "typeinfo name for ";
  return text.empty() ? name : text.substr(text.starts_with(of_type) ? of_type.size() : 0);
}

bool matches_any(const std::vector<std::string>& patterns, const std::string& name) {
  const auto matches = [&](const std::string& text) {
    return std::ranges::any_of(patterns, [&](const std::string& pattern) {
      return pattern == text || fnmatch(pattern.c_str(), text.c_str(), 0) == 0;
    });
  };
  return !patterns.empty() && (matches(name) || matches(demangled(name)));
}

}  // namespace oclze
