#pragma once

#include <optional>
#include <string_view>
#include <utility>

#include <oclze/export.hpp>

namespace oclze {

/// Why a reading has no value.
enum class Absence {
  unsupported,       ///< The driver or the device has no such thing.
  needs_permission,  ///< It has, but not for this user.
  device_lost,       ///< The device is gone, or waits for a reset.
  unknown,           ///< The driver answered that it does not know.
  no_interval,       ///< A rate lacks an earlier sample, or its counter did not move forward.
  not_asked,         ///< The caller left it out.
  failed,            ///< The driver gave another error, which the snapshot's notes name.
};

/// The enumerator's name, such as "needs_permission".
OCLZE_API std::string_view to_string(Absence absence) noexcept;

/// A value, or the reason that there is none. `*` and `->` require a value.
template <class T>
class Reading {
 public:
  Reading(Absence absence = Absence::unsupported) noexcept : absence_(absence) {}
  Reading(T value) : value_(std::move(value)) {}

  explicit operator bool() const noexcept { return value_.has_value(); }
  // NOLINTBEGIN(bugprone-unchecked-optional-access): the caller checks
  const T& operator*() const noexcept { return *value_; }
  T& operator*() noexcept { return *value_; }
  // NOLINTEND(bugprone-unchecked-optional-access)
  const T* operator->() const noexcept { return &**this; }
  T* operator->() noexcept { return &**this; }
  T value_or(T fallback) const { return value_.value_or(std::move(fallback)); }

  /// Requires that there is no value.
  Absence absence() const noexcept { return absence_; }

 private:
  std::optional<T> value_;
  Absence absence_{};
};

}  // namespace oclze
