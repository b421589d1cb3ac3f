// Level Zero's tracing layer stops reporting a thread's calls once that thread's thread_local
// objects are destroyed. That comes before exit handlers, static destructors and the destructors of
// thread keys, which may all launch kernels. This file puts the layer's destructor off until after
// those.

#include <link.h>
#include <pthread.h>

#include <cstdint>
#include <cstring>
#include <utility>

#include "layers/preload/next.hpp"

namespace {

using Destructor = void (*)(void*);

constinit oclze::preload::Next<int (*)(Destructor, void*, void*)> next_registration(
    "__cxa_thread_atexit_impl");

struct PutOff {
  Destructor destructor = nullptr;
  void* object = nullptr;
  bool has_let_others_go_first = false;
};
constinit thread_local PutOff put_off;

constinit pthread_once_t key_is_made = PTHREAD_ONCE_INIT;
constinit pthread_key_t thread_end{};
constinit bool has_key = false;

/// At exit this runs after the program's own destructors, and before the tracing layer frees the
/// state that it needs for a traced call.
__attribute__((destructor)) void destroy_now() {
  if (put_off.destructor != nullptr) std::exchange(put_off.destructor, nullptr)(put_off.object);
}

void at_thread_end(void* value) {
  // A key that is set again comes back in the next round of destructors.
  const bool is_first_round = !std::exchange(put_off.has_let_others_go_first, true);
  if (!is_first_round || pthread_setspecific(thread_end, value) != 0) destroy_now();
}

/// Gives the tracing layer's path if the address lies in that library, or else null.
const char* tracing_layer_at(void* address) {
  struct Search {
    std::uintptr_t address;
    const char* path = nullptr;
  } search{reinterpret_cast<std::uintptr_t>(address)};
  const auto visit = [](dl_phdr_info* library, std::size_t, void* argument) {
    auto& wanted = *static_cast<Search*>(argument);
    if (std::strstr(library->dlpi_name, "libze_tracing_layer") == nullptr) return 0;
    for (int i = 0; i < library->dlpi_phnum; ++i) {
      const auto& segment = library->dlpi_phdr[i];
      if (wanted.address - library->dlpi_addr - segment.p_vaddr < segment.p_memsz)
        wanted.path = library->dlpi_name;
    }
    return 0;
  };
  dl_iterate_phdr(visit, &search);
  return search.path;
}

bool try_to_put_off(Destructor destructor, void* object, void* library) {
  const char* path = put_off.object == nullptr ? tracing_layer_at(library) : nullptr;
  if (path == nullptr || dlopen(path, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE) == nullptr)
    return false;
  pthread_once(&key_is_made, [] { has_key = pthread_key_create(&thread_end, at_thread_end) == 0; });
  if (!has_key || pthread_setspecific(thread_end, object) != 0) return false;
  put_off = {destructor, object};
  return true;
}

}  // namespace

// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" __attribute__((visibility("default"))) int __cxa_thread_atexit_impl(
    Destructor destructor, void* object, void* library) {
  return try_to_put_off(destructor, object, library)
             ? 0
             : next_registration.get()(destructor, object, library);
}
