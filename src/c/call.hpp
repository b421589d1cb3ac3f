#pragma once

#include <initializer_list>

#include <oclze/common.h>

#include "base/error.hpp"
#include "c/outputs.hpp"

/// Begins a function of the C API, whose listed arguments must not be null.
#define OCLZE_NEEDS(...) ::oclze::c::Call(__func__, #__VA_ARGS__, {__VA_ARGS__})

namespace oclze::c {

/// Turns the outcome of a C++ function into a status, and keeps its error for the thread.
class Call {
 public:
  explicit Call(const char* function, const char* names = "",
                std::initializer_list<const void*> arguments = {}) noexcept;

  /// `body` gives a Result<void>. It runs only if no needed argument is null.
  template <class Body>
  oclze_status run(const Body& body) const noexcept {
    return status_of(guarded([&]() -> Result<void> {
      OCLZE_TRY(check_arguments());
      return body();
    }));
  }

  /// Stores the value of the Result that `body` gives, or else zeros.
  template <class Body, class... Outputs>
  oclze_status give(const Body& body, Outputs*... outputs) const noexcept {
    const oclze_status status = run([&]() -> Result<void> {
      store(OCLZE_TRY(body()), *outputs...);
      return {};
    });
    if (status != OCLZE_SUCCESS) (zero(outputs), ...);
    return status;
  }

 private:
  template <class Output>
  static void zero(Output* output) {
    if (output != nullptr) *output = {};
  }

  Result<void> check_arguments() const;
  oclze_status status_of(Result<void> outcome) const noexcept;

  const char* function_;
  const char* names_;
  /// The position of the first argument that is null, if one is.
  std::optional<std::size_t> null_argument_;
};

}  // namespace oclze::c
