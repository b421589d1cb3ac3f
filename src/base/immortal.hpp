#pragma once

namespace oclze {

/// The process's one T, made on first use and never destroyed: a host's exit handlers and detached
/// threads may call the library after its static destructors would have run.
template <class T>
T& immortal() {
  static T* const instance = new T();
  return *instance;
}

}  // namespace oclze
