#pragma once

#include <string_view>
#include <type_traits>

#include "base/error.hpp"
#include "base/shared_library.hpp"

namespace oclze {

/// An API's loader library, opened at run time, and the table of its functions. If the host is
/// linked to a loader, this is the same one.
template <class Dispatch>
struct Loader {
  /// Must fill every slot that the backend calls, also where the library could not be opened.
  using Bind = void (*)(const Result<SharedLibrary>& library, Dispatch& dispatch);

  Loader(std::string_view api, const char* file, Bind bind) : library(SharedLibrary::open(file)) {
    bind(library, dispatch);
    if (!library) library = in_context(fmt::format("no {} loader", api), library.error());
  }

  Result<SharedLibrary> library;
  Dispatch dispatch{};
};

/// Fills a slot with the library's function of this name, or with `missing` if there is none.
template <class Function>
void bind_or(std::type_identity_t<Function> missing, const Result<SharedLibrary>& library,
             const char* name, Function& slot) {
  slot = library ? library->find<Function>(name) : nullptr;
  if (slot == nullptr) slot = missing;
}

/// Runs the body of a public function on the table of the loader that `GetLoader()` gives.
template <auto GetLoader>
inline constexpr auto with_table_of =
    [](auto&& body) noexcept { return guarded([&] { return body(GetLoader().dispatch); }); };

}  // namespace oclze
