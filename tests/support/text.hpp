#pragma once

#include <string>

namespace oclze::test {

/// Gives the text with the first `old` replaced.
inline std::string edited(std::string text, const std::string& old,
                          const std::string& replacement) {
  return text.replace(text.find(old), old.size(), replacement);
}

inline std::string repeated(const std::string& text, int times) {
  std::string all;
  for (int i = 0; i < times; ++i) all += text;
  return all;
}

}  // namespace oclze::test
