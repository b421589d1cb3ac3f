#include "inspect/build_inputs.hpp"

#include "base/hash.hpp"
#include "base/text.hpp"

namespace oclze::inspect {

std::uint64_t BuildInputs::hash() const {
  const auto plain = [](std::string_view saved) {
    std::string text(without_byte_order_mark(saved));
    std::erase(text, '\r');
    return text;
  };
  Hasher hasher;
  hasher.add(is_source ? plain(input) : input);
  for (const IncludedFile& header : headers) hasher.add(plain(header.text));
  if (!constants.empty()) hasher.add(constants);
  for (const std::string& part : linked) hasher.add(part);
  return hasher.value();
}

}  // namespace oclze::inspect
