#include "capture/manifest.hpp"

#include <charconv>
#include <filesystem>

#include <fmt/format.h>

#include "base/hash.hpp"
#include "capture/json_reader.hpp"

namespace oclze::capture {
namespace {

using Json = nlohmann::ordered_json;

// Each list is in the order of its enumeration.
constexpr std::array api_names{"opencl", "level_zero"};
constexpr std::array input_kinds{"source", "spirv", "binary"};
constexpr std::array memory_kinds{"buffer",     "host_buffer", "image",     "svm",
                                  "device_usm", "host_usm",    "shared_usm"};
constexpr std::array argument_kinds{"value", "local", "null", "memory", "sampler", "missing"};

const char* name_in(const auto& names, auto value) {
  return names.at(static_cast<std::size_t>(value));
}

Json written(const std::string& text) { return text; }
Json written(std::uint64_t number) { return number; }
Json written(const Range& range) {
  return std::vector(range.data(), range.data() + range.dimensions());
}
Json written(const Blob& blob) {
  return {{"file", blob.file}, {"size", blob.size}, {"hash", blob.hash}};
}
Json written(const Image& image) {
  return {{"type", image.type},
          {"channel_order", image.channel_order},
          {"channel_type", image.channel_type},
          {"size", image.size}};
}
template <class T>
Json written(const std::optional<T>& value) {
  return value ? written(*value) : Json();
}

Json written(const Unit& unit) {
  Json headers = Json::array();
  for (const Header& header : unit.headers)
    headers.push_back({{"name", header.name}, {"text", written(header.text)}});
  Json constants = Json::array();
  for (const SpecializationConstant& each : unit.constants)
    constants.push_back({{"id", each.id}, {"size", each.size}, {"bits", each.bits}});
  return {{"kind", name_in(input_kinds, unit.kind)},
          {"code", written(unit.code)},
          {"options", unit.options},
          {"headers", headers},
          {"constants", constants}};
}

Json written(const Argument& argument) {
  using Kind = Argument::Kind;
  Json described{{"kind", name_in(argument_kinds, argument.kind)},
                 {"name", written(argument.name)},
                 {"type", written(argument.type)}};
  if (!argument.bytes.empty())
    described["bytes"] = fmt::format("{:02x}", fmt::join(argument.bytes, ""));
  if (argument.kind == Kind::local || argument.kind == Kind::memory)
    described["size"] = argument.size;
  if (argument.kind == Kind::memory)
    described.update({{"memory", argument.memory}, {"offset", argument.offset}});
  if (argument.kind == Kind::sampler) {
    described.update({{"normalized", argument.sampler.normalized},
                      {"addressing", argument.sampler.addressing},
                      {"filter", argument.sampler.filter}});
  }
  return described;
}

Json written(const Memory& memory) {
  return {{"kind", name_in(memory_kinds, memory.kind)},
          {"size", memory.size},
          {"address", memory.address != 0 ? Json(to_hex(memory.address)) : Json()},
          {"image", written(memory.image)},
          {"before", written(memory.before)},
          {"after", written(memory.after)}};
}

template <class T>
Json written_all(const std::vector<T>& items) {
  Json list = Json::array();
  for (const T& item : items) list.push_back(written(item));
  return list;
}

std::uint64_t read_hex(const Field& field) {
  const auto number = parse_hex(field.text());
  if (!number) field.refuse("is not sixteen hexadecimal digits");
  return *number;
}

Bytes read_bytes(const Field& field) {
  const std::string digits = field.text();
  Bytes bytes(digits.size() / 2);
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    const char* pair = &digits[2 * i];
    if (std::from_chars(pair, pair + 2, bytes[i], 16).ptr != pair + 2) bytes.clear();
  }
  if (bytes.empty() || digits.size() % 2 != 0) field.refuse("is not pairs of hexadecimal digits");
  return bytes;
}

Blob read_blob(const Field& field) {
  const std::filesystem::path file = field["file"].text();
  if (file.is_absolute() || std::ranges::count(file, "..") > 0 ||
      file.native().find('\0') != std::string::npos)
    field["file"].refuse(fmt::format("names '{}', which is outside the capture", file.native()));
  return {{}, file, field["size"].number(), field["hash"].text()};
}

Unit read_unit(const Field& field) {
  Unit unit{field["kind"].choice<InputKind>(input_kinds), read_blob(field["code"]),
            field["options"].text()};
  for (const Field& header : field["headers"].items())
    unit.headers.push_back({header["name"].text(), read_blob(header["text"])});
  for (const Field& constant : field["constants"].items()) {
    unit.constants.emplace_back(constant["id"].number32(), constant["bits"].number()).size =
        static_cast<std::uint32_t>(constant["size"].number(1, sizeof(std::uint64_t)));
  }
  return unit;
}

std::array<std::uint64_t, 3> read_axes(const Field& field, std::uint64_t least,
                                       std::uint64_t most) {
  const auto axes = field.items();
  if (axes.size() != 3) field.refuse("does not have three numbers");
  return {axes[0].number(least, most), axes[1].number(least, most), axes[2].number(least, most)};
}

Memory read_memory(const Field& field) {
  Memory memory{field["kind"].choice<MemoryKind>(memory_kinds), field["size"].number(1)};
  if (memory.kind >= MemoryKind::svm) {
    memory.address = read_hex(field["address"]);
    if (memory.address == 0) field["address"].refuse("is null");
  }
  if (memory.kind == MemoryKind::image) {
    const Field image = field["image"];
    memory.image = {image["type"].number32(), image["channel_order"].number32(),
                    image["channel_type"].number32(), read_axes(image["size"], 1, UINT32_MAX)};
    const auto [width, height, depth] = memory.image->size;
    if (memory.size % width != 0 || memory.size / width % height != 0 ||
        memory.size / width / height % depth != 0)
      image["size"].refuse("does not agree with the bytes that the image has");
  }
  for (const auto& [key, blob] : {std::pair("before", &memory.before), {"after", &memory.after}}) {
    if (!field.has(key)) continue;
    *blob = read_blob(field[key]);
    if ((*blob)->size != memory.size) field[key].refuse("has another size than its memory");
  }
  return memory;
}

Argument read_argument(const Field& field, const std::vector<Memory>& memory) {
  using Kind = Argument::Kind;
  Argument argument{field["kind"].choice<Kind>(argument_kinds), field.text_if("name"),
                    field.text_if("type")};
  if (argument.kind == Kind::value || field.has("bytes"))
    argument.bytes = read_bytes(field["bytes"]);
  if (argument.kind == Kind::local) argument.size = field["size"].number();
  if (argument.kind == Kind::sampler) {
    argument.sampler = {field["normalized"].flag(), field["addressing"].number32(),
                        field["filter"].number32()};
  }
  if (argument.kind != Kind::memory) return argument;
  argument.memory = field["memory"].number();
  if (argument.memory >= memory.size()) field["memory"].refuse("is past the last memory");
  const std::uint64_t whole = memory[argument.memory].size;
  argument.offset = field["offset"].number(0, whole);
  argument.size = field["size"].number(0, whole - argument.offset);
  return argument;
}

Device read_device(const Field& field) {
  return {field["api"].choice<Api>(api_names),
          field["name"].text(),
          field["platform"].text(),
          field["vendor_id"].number32(),
          field.text_if("driver_version"),
          field.text_if("simulated")};
}

Result<Launch> read_root(const Field& root) {
  if (const std::uint64_t version = root["version"].number(1); version > format_version) {
    return make_error(ErrorKind::unsupported,
                      "it has version {}, and this oclze reads up to {}; use a newer one", version,
                      format_version);
  }
  Launch launch{root["kernel"].text(), root["number"].number(1), read_hex(root["input"]),
                read_device(root["device"])};
  for (const Field& unit : root["units"].items()) launch.program.units.push_back(read_unit(unit));
  launch.program.link_options = root.text_if("link_options");
  launch.shape.global = read_range(root["global"]);
  if (root.has("local")) launch.shape.local = read_range(root["local"]);
  if (!dimensions_agree(launch.shape)) root["local"].refuse("has other dimensions than 'global'");
  launch.offset = read_axes(root["offset"], 0, UINT64_MAX);
  launch.is_cooperative = root["cooperative"].flag();
  for (const Field& memory : root["memory"].items()) launch.memory.push_back(read_memory(memory));
  for (const Field& argument : root["arguments"].items())
    launch.arguments.push_back(read_argument(argument, launch.memory));
  if (root.has("duration_ns")) launch.duration_ns = root["duration_ns"].number();
  for (const Field& sentence : root["missing"].items()) launch.missing.push_back(sentence.text());
  return launch;
}

}  // namespace

std::string write_manifest(const Launch& launch) {
  const Device& device = launch.device;
  const Json document{{"version", format_version},
                      {"kernel", launch.kernel},
                      {"number", launch.number},
                      {"missing", launch.missing},
                      {"duration_ns", written(launch.duration_ns)},
                      {"device",
                       {{"api", name_in(api_names, device.api)},
                        {"name", device.name},
                        {"platform", device.platform},
                        {"vendor_id", device.vendor_id},
                        {"driver_version", written(device.driver_version)},
                        {"simulated", written(device.simulated)}}},
                      {"input", to_hex(launch.input)},
                      {"units", written_all(launch.program.units)},
                      {"link_options", written(launch.program.link_options)},
                      {"global", written(launch.shape.global)},
                      {"local", written(launch.shape.local)},
                      {"offset", launch.offset},
                      {"cooperative", launch.is_cooperative},
                      {"arguments", written_all(launch.arguments)},
                      {"memory", written_all(launch.memory)}};
  return document.dump(2, ' ', true, Json::error_handler_t::replace) + '\n';
}

Result<Launch> read_manifest(std::string_view text) { return read_json(text, read_root); }

}  // namespace oclze::capture
