#pragma once

#include <utility>

namespace oclze {

/// Owns a native handle, and gives it back to the driver through `Traits::release`.
///
/// It moves but does not copy, and converts to the native type, so it goes wherever that does.
/// The native value lives only as long as the `Handle`: keep that, not a copy taken from a
/// temporary.
template <class Native, class Traits>
class Handle {
 public:
  Handle() noexcept = default;
  /// Takes over the caller's reference.
  explicit Handle(Native native) noexcept : native_(native) {}
  Handle(Handle&& other) noexcept : native_(std::exchange(other.native_, nullptr)) {}
  Handle& operator=(Handle&& other) noexcept {
    reset(std::exchange(other.native_, nullptr));
    return *this;
  }
  ~Handle() { reset(); }

  const Native& get() const noexcept { return native_; }
  operator Native() const noexcept { return native_; }

  /// Hands the reference to the caller.
  [[nodiscard]] Native release() noexcept {
    disown<Traits>(native_, 0);
    return std::exchange(native_, nullptr);
  }

  void reset(Native native = nullptr) noexcept {
    if (Native old = std::exchange(native_, native)) Traits::release(old);
  }

  /// Empties the handle, and returns an address for a driver call to store a new one at.
  Native* out() noexcept {
    reset();
    return &native_;
  }

 private:
  /// Calls `Traits::disown`, if there is one for this type.
  template <class Own>
  static auto disown(Native native, int /*preferred*/) noexcept -> decltype(Own::disown(native)) {
    Own::disown(native);
  }
  template <class Own>
  static void disown(Native /*native*/, long /*fallback*/) noexcept {}

  Native native_ = nullptr;
};

}  // namespace oclze
