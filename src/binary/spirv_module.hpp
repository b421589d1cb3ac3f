#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include <oclze/bytes.hpp>

namespace oclze::binary {

/// The opcodes that oclze reads, as the SPIR-V specification numbers them.
enum class SpirvOp : std::uint16_t {
  name = 5,
  line = 8,
  extension = 10,
  ext_inst = 12,
  entry_point = 15,
  execution_mode = 16,
  type_bool = 20,
  type_int = 21,
  type_float = 22,
  type_vector = 23,
  type_image = 25,
  type_sampler = 26,
  type_array = 28,
  type_struct = 30,
  type_pointer = 32,
  type_pipe = 38,
  constant = 43,
  spec_constant_true = 48,
  spec_constant_false = 49,
  spec_constant = 50,
  spec_constant_op = 52,
  function = 54,
  function_parameter = 55,
  function_end = 56,
  variable = 59,
  load = 61,
  store = 62,
  decorate = 71,
  composite_extract = 81,
  control_barrier = 224,
  label = 248,
  execution_mode_id = 331,
};

struct SpirvInstruction {
  SpirvOp op;
  std::span<const std::uint32_t> operands;

  /// Gives 0 for an operand that a damaged instruction lacks.
  std::uint32_t operator[](std::size_t index) const {
    return index < operands.size() ? operands[index] : 0;
  }
  /// Gives the string that starts at this operand.
  std::string_view text_at(std::size_t index) const;
};

/// A module's instructions. Of a damaged module, it has those that come before the damage.
class SpirvModule {
 public:
  explicit SpirvModule(ByteView module);
  SpirvModule(const SpirvModule&) = delete;
  SpirvModule& operator=(const SpirvModule&) = delete;
  ~SpirvModule() = default;

  const std::vector<SpirvInstruction>& instructions() const { return instructions_; }
  /// Gives the id of a kernel's function, or 0.
  std::uint32_t entry_point(std::string_view kernel) const;

 private:
  std::vector<std::uint32_t> words_;
  std::vector<SpirvInstruction> instructions_;
};

}  // namespace oclze::binary
