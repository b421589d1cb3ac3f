#include "recording/labels.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/text.hpp"

namespace oclze::recording {
namespace {

using Words = std::vector<std::string>;

Words words_of(const Variant& variant) {
  if (!variant.input) return {};
  Words words = option_words(variant.input->options + ' ' + variant.input->constants);
  std::set<std::string> seen;
  std::erase_if(words, [&](const std::string& word) { return !seen.insert(word).second; });
  return words;
}

/// Gives the words that some namesakes lack. If those are too many, it gives the rarest, and first
/// the ones that select something and have no value.
std::string telling_words(Words words, const std::map<std::string, std::size_t>& uses,
                          std::size_t variants) {
  constexpr std::size_t longest = 48;
  std::erase_if(words, [&](const std::string& word) { return uses.at(word) == variants; });
  std::string text = join(words, " ");
  if (text.size() <= longest) return text;
  std::ranges::stable_sort(words, {}, [&](const std::string& word) {
    return std::pair(uses.at(word), contains(word, "="));
  });
  text.clear();
  for (const std::string& word : words) {
    if (text.size() + word.size() > longest) break;
    text += word + ' ';
  }
  return text + "...";
}

/// Adds `part` to the labels that are not yet distinct, where it differs among those that share
/// one.
template <class Part>
void distinguish_by(std::span<Variant* const> variants, Part&& part) {
  std::map<std::string, std::set<std::string>> parts_by_label;
  for (const Variant* variant : variants) parts_by_label[variant->label].insert(part(*variant));
  for (Variant* variant : variants) {
    if (parts_by_label[variant->label].size() > 1)
      variant->label += (variant->label.empty() ? "" : ", ") + part(*variant);
  }
}

std::string code_of(const Variant& variant) {
  if (!variant.input)
    return variant.build ? "build " + to_hex(*variant.build).substr(0, 8) : "unknown build";
  return std::string(to_string(variant.input->kind)) + ' ' +
         to_hex(variant.input->code).substr(0, 8);
}

}  // namespace

std::vector<std::string> option_words(std::string_view options) {
  Words words;
  for (const std::string& word : split(options, " \t\r\n")) {
    if (!words.empty() && (words.back() == "-D" || words.back() == "-I" || words.back() == "-U")) {
      words.back() += word;
    } else {
      words.push_back(word);
    }
  }
  return words;
}

void label_namesakes(std::span<Variant* const> variants) {
  if (variants.size() < 2) return;
  std::map<std::string, std::size_t> uses;
  std::set<std::string> devices;
  for (const Variant* variant : variants) {
    for (const std::string& word : words_of(*variant)) ++uses[word];
    devices.insert(variant->device);
  }
  for (Variant* variant : variants) {
    std::string& label = variant->label = telling_words(words_of(*variant), uses, variants.size());
    if (devices.size() > 1) label += (label.empty() ? "" : ", ") + variant->device;
  }
  distinguish_by(variants, code_of);
  distinguish_by(variants, [](const Variant& variant) { return "variant " + variant.id; });
  for (Variant* variant : variants) {
    if (variant->label.empty())
      variant->label = variant->input ? "no further options" : code_of(*variant);
  }
}

}  // namespace oclze::recording
