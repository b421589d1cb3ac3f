// A program that is started without our variables is not traced, and cannot say so itself. These
// hooks leave its name in the recording.

#include <alloca.h>
#include <spawn.h>

#include <algorithm>
#include <cstdarg>
#include <cstdio>
#include <string_view>

#include "layers/preload/next.hpp"
#include "layers/preload/recording_folder.hpp"
#include "trace/format.hpp"

namespace {

using oclze::preload::Next;
using Words = char* const*;
using Execute = int (*)(const char*, Words, Words);
using Spawn = int (*)(pid_t*, const char*, const posix_spawn_file_actions_t*,
                      const posix_spawnattr_t*, Words, Words);

constinit Next<Execute> next_execve("execve");
constinit Next<Execute> next_execvpe("execvpe");
constinit Next<Spawn> next_spawn("posix_spawn");
constinit Next<Spawn> next_spawnp("posix_spawnp");
constinit Next<int (*)(const char*)> next_system("system");
constinit Next<FILE* (*)(const char*, const char*)> next_popen("popen");

__attribute__((constructor)) void prepare_for_children() {
  next_execve.get();
  next_execvpe.get();
}

bool keeps_tracing(Words environment) {
  const auto has = [&](std::string_view start, const char* part) {
    for (Words each = environment; each != nullptr && *each != nullptr; ++each) {
      if (std::string_view(*each).starts_with(start)) return std::strstr(*each, part) != nullptr;
    }
    return false;
  };
  return has("OCLZE_RECORD_DIR=", "/") && has("OPENCL_LAYERS=", "liboclze_layer") &&
         has("LD_PRELOAD=", "liboclze_preload") && has("ZE_ENABLE_TRACING_LAYER=", "=1");
}

void note_if_untraced(const char* path, Words environment) {
  if (keeps_tracing(environment)) return;
  const char* slash = std::strrchr(path, '/');
  const std::string_view name = slash != nullptr ? slash + 1 : path;
  // Python runs the first to find libraries, and the second is ours. Neither launches kernels.
  if (name == "ldconfig" || name == "oclze-compile") return;
  std::array<char, NAME_MAX> mark{};
  char* end = std::copy_n(name.data(), std::min<std::size_t>(name.size(), 128), mark.data());
  std::ranges::copy(oclze::trace::untraced_extension, end);
  oclze::preload::in_folder([&](int folder) {
    const int file = openat(folder, mark.data(), O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
    if (file >= 0) close(file);
  });
}

/// Calls `execute` with the words of a call such as execl. Its environment follows them, or else is
/// that of this process.
int with_listed(Execute execute, const char* path, const char* first, va_list rest,
                bool lists_environment) {
  va_list counted;
  va_copy(counted, rest);
  std::size_t count = 1;
  for (const char* word = first; word != nullptr; word = va_arg(counted, const char*)) ++count;
  va_end(counted);
  auto** words = static_cast<char**>(alloca(count * sizeof(char*)));
  words[0] = const_cast<char*>(first);
  for (std::size_t i = 1; i < count; ++i) words[i] = va_arg(rest, char*);
  return execute(path, words, lists_environment ? va_arg(rest, Words) : environ);
}

}  // namespace

#pragma GCC visibility push(default)
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name,modernize-avoid-variadic-functions):
// the C library fixes these.

int execve(const char* path, Words words, Words environment) noexcept {
  note_if_untraced(path, environment);
  return next_execve.get()(path, words, environment);
}

int execvpe(const char* file, Words words, Words environment) noexcept {
  note_if_untraced(file, environment);
  return next_execvpe.get()(file, words, environment);
}

int execv(const char* path, Words words) noexcept { return execve(path, words, environ); }

int execvp(const char* file, Words words) noexcept { return execvpe(file, words, environ); }

#define OCLZE_HOOK_LISTED(function, execute, lists_environment)                    \
  int function(const char* path, const char* first, ...) noexcept {                \
    va_list rest;                                                                  \
    va_start(rest, first);                                                         \
    const int result = with_listed(execute, path, first, rest, lists_environment); \
    va_end(rest);                                                                  \
    return result;                                                                 \
  }
OCLZE_HOOK_LISTED(execl, execve, false)
OCLZE_HOOK_LISTED(execle, execve, true)
OCLZE_HOOK_LISTED(execlp, execvpe, false)
#undef OCLZE_HOOK_LISTED

int posix_spawn(pid_t* child, const char* path, const posix_spawn_file_actions_t* actions,
                const posix_spawnattr_t* attributes, Words words, Words environment) {
  note_if_untraced(path, environment);
  return next_spawn.get()(child, path, actions, attributes, words, environment);
}

int posix_spawnp(pid_t* child, const char* file, const posix_spawn_file_actions_t* actions,
                 const posix_spawnattr_t* attributes, Words words, Words environment) {
  note_if_untraced(file, environment);
  return next_spawnp.get()(child, file, actions, attributes, words, environment);
}

int system(const char* command) {
  note_if_untraced("sh", environ);
  return next_system.get()(command);
}

FILE* popen(const char* command, const char* mode) {
  note_if_untraced("sh", environ);
  return next_popen.get()(command, mode);
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name,modernize-avoid-variadic-functions)
#pragma GCC visibility pop
