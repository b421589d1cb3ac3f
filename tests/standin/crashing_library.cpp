#include <csignal>

namespace {

__attribute__((constructor)) void crash_when_loaded() {
  std::signal(SIGSEGV, SIG_DFL);
  std::raise(SIGSEGV);
}

}  // namespace
