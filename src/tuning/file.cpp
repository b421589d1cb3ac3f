#include "tuning/file.hpp"

#include <cmath>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "capture/json_reader.hpp"

namespace oclze::tuning {
namespace {

using capture::Field;

constexpr std::uint64_t file_version = 1;

/// Takes "16x8", [16, 8], 16 or "auto".
Local read_size(const Field& field) {
  if (field.value().is_array()) return capture::read_range(field);
  if (field.value().is_number()) return Range(field.number(1));
  const auto size = parse_local(field.text());
  if (!size) field.refuse("is wrong: " + size.error().message);
  return *size;
}

Shape read_shape(const Field& field) {
  field.allow_only({"global", "local", "new_local", "add_options", "speedup"});
  Shape shape{.add_options = std::string(trim(field.text_if("add_options").value_or("")))};
  if (field.has("global")) {
    shape.global = read_size(field["global"]);
    if (!shape.global) field["global"].refuse("cannot be auto");
  }
  if (field.has("local")) shape.local = read_size(field["local"]);
  if (field.has("new_local")) shape.new_local = read_size(field["new_local"]);
  if (field.has("speedup") && !field["speedup"].value().is_number())
    field["speedup"].refuse("is not a number");
  if (!shape.new_local && shape.add_options.empty())
    field.refuse("has neither new_local nor add_options");
  const Local local = shape.new_local.value_or(std::nullopt);
  if (const auto fitted = shape.global && local ? fit_local(*local, *shape.global) : Range(1);
      !fitted)
    field["new_local"].refuse("is wrong: " + fitted.error().message);
  for (std::size_t axis = 0; shape.global && local && axis < 3; ++axis) {
    if ((*shape.global)[axis] % (*local)[axis] != 0)
      field["new_local"].refuse("does not divide the global size, " + to_string(*shape.global));
  }
  return shape;
}

Entry read_entry(const Field& field) {
  field.allow_only({"kernel", "variant", "device", "shapes"});
  Entry entry{std::string(trim(field["kernel"].text())), field.text_if("variant"),
              field.text_if("device")};
  if (entry.kernel.empty()) field["kernel"].refuse("is empty");
  if (entry.variant) {
    const auto id = parse_hex(trim(*entry.variant));
    if (!id) field["variant"].refuse("is not the sixteen digits of a variant's id");
    entry.variant = to_hex(*id);
  }
  for (const Field& shape : field["shapes"].items()) entry.shapes.push_back(read_shape(shape));
  return entry;
}

Result<std::vector<Entry>> read_document(const Field& root) {
  if (root.has("version") && root["version"].number(1) > file_version) {
    return make_error(ErrorKind::unsupported, "it has version {}, and this oclze reads up to {}",
                      root["version"].number(), file_version);
  }
  root.allow_only({"version", "entries"});
  std::vector<Entry> entries;
  for (const Field& entry : root["entries"].items()) entries.push_back(read_entry(entry));
  return entries;
}

nlohmann::ordered_json written(const Shape& shape) {
  auto described = nlohmann::ordered_json::object();
  if (shape.global) described["global"] = to_string(*shape.global);
  if (shape.local) described["local"] = local_text(*shape.local);
  if (shape.new_local) described["new_local"] = local_text(*shape.new_local);
  if (!shape.add_options.empty()) described["add_options"] = shape.add_options;
  if (shape.speedup) described["speedup"] = std::round(*shape.speedup * 100) / 100;
  return described;
}

}  // namespace

std::string write_entries(const std::vector<Entry>& entries) {
  using Json = nlohmann::ordered_json;
  Json list = Json::array();
  for (const Entry& entry : entries) {
    Json& described = list.emplace_back(Json{{"kernel", entry.kernel}});
    if (entry.variant) described["variant"] = *entry.variant;
    if (entry.device) described["device"] = *entry.device;
    Json& shapes = described["shapes"] = Json::array();
    for (const Shape& shape : entry.shapes) shapes.push_back(written(shape));
  }
  return Json{{"version", file_version}, {"entries", list}}.dump(2, ' ', true,
                                                                 Json::error_handler_t::replace) +
         '\n';
}

Result<std::vector<Entry>> parse_entries(std::string_view text) {
  if (text.find('\0') != std::string_view::npos)
    return make_error(ErrorKind::invalid_argument,
                      "it is not UTF-8; if it is UTF-16, save it as UTF-8");
  // A comment would not end at a carriage return alone.
  std::string lines(text);
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (lines[i] == '\r' && lines[i + 1] != '\n') lines[i] = '\n';
  }
  return capture::read_json(lines, read_document);
}

Result<std::vector<Entry>> read_entries(const fs::path& path) {
  constexpr std::size_t largest = std::size_t{64} << 20;
  auto entries = parse_entries(OCLZE_TRY(read_file(path, largest)));
  if (!entries) return in_context(path.native(), std::move(entries).error());
  return entries;
}

std::string change_text(const Shape& shape) {
  if (!shape.new_local) return shape.add_options;
  const std::string groups =
      *shape.new_local ? "groups of " + to_string(**shape.new_local) : "the driver's groups";
  return shape.add_options.empty() ? groups : fmt::format("{} and {}", groups, shape.add_options);
}

}  // namespace oclze::tuning
