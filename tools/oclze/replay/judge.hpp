#pragma once

#include "replay/compare.hpp"
#include "replay/stage.hpp"

namespace oclze::replay {

/// Compares a stage's outputs, argument by argument and by each one's type. The stage and the setup
/// must outlive it.
class Judge {
 public:
  Judge(Stage& stage, const Setup& setup) : stage_(stage), setup_(setup) {}

  /// Refuses a type that is given for an argument which the kernel lacks.
  Result<void> check_types() const;

  /// An overrun that `expected` does not have is a difference too.
  std::vector<Difference> compare(const Outputs& expected, const Outputs& found);
  std::vector<Difference> compare_with_capture(const Outputs& outputs);

  /// Names an argument that reaches the end of a memory.
  std::string label_of(std::size_t memory) const;

 private:
  void compare_memory(std::size_t memory, std::string_view expected, std::string_view found,
                      std::vector<Difference>& differences);
  ElementType type_of(std::size_t index);
  std::optional<ElementType> resolve_typedef(const std::string& declared);

  Stage& stage_;
  const Setup& setup_;
  std::map<std::string, std::optional<ElementType>> typedefs_;
};

}  // namespace oclze::replay
