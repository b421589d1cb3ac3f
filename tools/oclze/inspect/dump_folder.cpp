#include <algorithm>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"
#include "binary/nvidia.hpp"
#include "binary/scratch.hpp"
#include "dump/layout.hpp"
#include "inspect/build_inputs.hpp"
#include "inspect/formats.hpp"
#include "report/json.hpp"

namespace oclze::inspect {
namespace {

using report::Json;

template <class T>
std::optional<T> member(const Json& object, const char* key) {
  const auto found = object.find(key);
  if (found == object.end() || found->is_null()) return std::nullopt;
  if constexpr (std::is_unsigned_v<T>) {
    if (!found->is_number_unsigned() || !std::in_range<T>(found->get<std::uint64_t>()))
      throw std::invalid_argument(fmt::format("'{}' is not a count", key));
  }
  return found->get<T>();
}

class BuildReader {
 public:
  BuildReader(const fs::path& folder, const Json& manifest, Inspection& inspection)
      : folder_(folder), manifest_(manifest), inspection_(inspection) {}

  Result<void> read() {
    const auto id = manifest_.at("id").get<std::string>();
    if (!manifest_.at("succeeded").get<bool>()) {
      ++inspection_.failed_builds;
      inspection_.note(
          manifest_.value("finished", true)
              ? fmt::format("build {} failed; see {}", id, (folder_ / dump::layout::log).native())
              : fmt::format("the compiler never returned from build {}; its input is in {}", id,
                            folder_.native()));
      return {};
    }
    const BuildInputs inputs = OCLZE_TRY(read_inputs());
    const std::uint64_t source = inputs.hash();
    const auto origin = origin_of(inputs);
    read_compiled();
    Kernels kernels;
    for (const Json& entry : manifest_.at("kernels")) {
      Kernel& kernel = kernels.emplace_back(OCLZE_TRY(describe(entry)));
      kernel.build = id;
      kernel.is_dumped = true;
      kernel.options = manifest_.at("options").get<std::string>();
      kernel.source = source;
      if (kernel.platform != nullptr) kernel.origin = origin;
      kernel.source_files = source_files();
    }
    inspection_.add(std::move(kernels));
    return {};
  }

 private:
  /// A manifest names only files beside it.
  fs::path path_of(const Json& name) const {
    return folder_ / fs::path(name.get<std::string>()).filename();
  }

  Result<std::string> read_named(const Json& name) const {
    return read_file(path_of(name), largest_binary);
  }

  /// Reads the file that is named under `key`. Older manifests have no checksum for it.
  Result<std::string> read_checked(const Json& object, const std::string& key) const {
    std::string contents = OCLZE_TRY(read_named(object.at(key)));
    const auto checksum = member<std::string>(object, (key + "_checksum").c_str());
    if (checksum && *checksum != dump::layout::checksum(contents)) {
      return make_error(ErrorKind::invalid_argument,
                        "{} is damaged: it does not match its checksum",
                        path_of(object[key]).native());
    }
    return contents;
  }

  std::vector<fs::path> source_files() const {
    if (manifest_.at("input_kind") != "source") return {};
    std::vector files{path_of(manifest_.at("input"))};
    for (const Json& header : manifest_.at("includes")) files.push_back(path_of(header.at("file")));
    return files;
  }

  std::vector<std::string> gpu_names() const {
    const Json& device = manifest_.at("device");
    std::vector<std::string> names;
    if (const auto version = member<std::string>(device, "ip_version")) names.push_back(*version);
    if (const Platform* platform =
            platform_named(member<std::string>(device, "architecture").value_or("")))
      names.emplace_back(platform->name);
    // An id comes last, since it makes ocloc take the chip's first revision.
    if (const auto id = member<std::uint32_t>(device, "device_id"))
      names.push_back(fmt::format("{:#06x}", *id));
    return names;
  }

  /// Gives null if any of the inputs is a binary.
  std::shared_ptr<const Origin> origin_of(const BuildInputs& inputs) const {
    if (manifest_.at("input_kind") == "binary") return nullptr;
    Origin origin{{}, manifest_.at("options").get<std::string>(), inputs.headers, gpu_names()};
    const Json linked = manifest_.value("linked_inputs", Json::array());
    // OpenCL's list has all the inputs of a link, and Level Zero's those after the first.
    if (linked.empty() || manifest_.at("api") != "opencl")
      origin.units.push_back({inputs.is_source, inputs.input, origin.options});
    for (std::size_t i = 0; i < linked.size(); ++i) {
      const fs::path ending = path_of(linked[i].at("input")).extension();
      if (ending == ".bin") return nullptr;
      origin.units.push_back(
          {ending == ".cl", inputs.linked[2 * i], linked[i].at("options").get<std::string>()});
    }
    if (!linked.empty() && origin.units.size() == 1)
      origin.units[0].options += ' ' + origin.options;
    return std::make_shared<const Origin>(std::move(origin));
  }

  Result<BuildInputs> read_inputs() const {
    BuildInputs inputs{.is_source = manifest_.at("input_kind") == "source"};
    inputs.input = OCLZE_TRY(read_named(manifest_.at("input")));
    for (const Json& header : manifest_.at("includes")) {
      std::string text = OCLZE_TRY(read_named(header.at("file")));
      inputs.headers.push_back({header.at("name").get<std::string>(), std::move(text)});
    }
    const Json& constants = manifest_.at("specialization_constants");
    if (!constants.empty()) inputs.constants = constants.dump();
    for (const Json& linked : manifest_.value("linked_inputs", Json::array())) {
      inputs.linked.push_back(OCLZE_TRY(read_named(linked.at("input"))));
      inputs.linked.push_back(linked.dump());
    }
    return inputs;
  }

  /// The binary and the log have what the driver's queries do not give.
  void read_compiled() {
    in_log_ =
        binary::read_nvidia_log(read_file(folder_ / dump::layout::log, largest_text).value_or(""));
    if (manifest_.at("binary").is_null()) return;
    const auto file = read_checked(manifest_, "binary");
    if (file && !is_binary(*file)) return;  // A CPU's binary has no figures.
    auto kernels = file ? read_binary(*file) : file.error();
    if (!kernels && kernels.error().kind != ErrorKind::unsupported) {
      inspection_.incomplete = true;
      inspection_.note(
          file ? in_context(path_of(manifest_["binary"]).native(), kernels.error()).message
               : file.error().message);
    }
    for (Kernel& kernel : std::move(kernels).value_or({}))
      in_binary_[kernel.symbol].push_back(std::move(kernel));
  }

  /// Of a fat binary's members, the device runs the one whose code the driver gave. It may also
  /// have compiled the archive's SPIR-V, and run none of them.
  Kernel in_binary(const std::string& name, std::string_view isa) {
    for (Kernel& kernel : in_binary_[name]) {
      if (!kernel.member ||
          isa.starts_with(as_text(kernel.isa).substr(0, kernel.code_bytes.value_or(0))))
        return std::move(kernel);
    }
    return {};
  }

  Result<Kernel> describe(const Json& entry) {
    const auto name = entry.at("name").get<std::string>();
    const std::string isa = entry.at("isa").is_null() ? "" : OCLZE_TRY(read_checked(entry, "isa"));
    Kernel kernel = in_binary(name, isa);
    kernel.symbol = name;
    const Json& device = manifest_.at("device");
    kernel.set_platform(platform_named(member<std::string>(device, "architecture").value_or("")));
    if (!kernel.target) kernel.target = member<std::string>(device, "name");
    if (!entry["isa"].is_null()) {
      if (isa.size() < kernel.code_bytes.value_or(0)) {
        return make_error(ErrorKind::invalid_argument, "the ISA of '{}' in {} is cut short", name,
                          folder_.native());
      }
      kernel.set_isa(isa);
    }

    KernelResources from_driver{.simd_width = member<std::uint32_t>(entry, "simd"),
                                .registers = member<std::uint32_t>(entry, "grf"),
                                .local_bytes = member<std::uint64_t>(entry, "slm_bytes"),
                                .private_bytes = member<std::uint64_t>(entry, "private_bytes"),
                                .spill_bytes = member<std::uint64_t>(entry, "spill_bytes"),
                                .max_group_size = member<std::uint64_t>(entry, "max_group_size")};
    from_driver.driver_spill_bytes = member<std::uint64_t>(entry, "driver_spill_bytes");
    from_driver.stack_bytes = member<std::uint64_t>(entry, "stack_bytes");
    // An older manifest has Intel's raw answer in the place of the spills.
    if (!entry.contains("driver_spill_bytes") && (kernel.platform != nullptr || !isa.empty())) {
      from_driver.driver_spill_bytes = from_driver.spill_bytes;
      binary::settle_scratch_of_driver(from_driver, isa);
    }
    fill_gaps(from_driver, in_log_[name]);
    fill_gaps(from_driver, kernel.resources);
    // Intel's binaries say more about scratch memory than the driver does.
    if (kernel.resources.driver_spill_bytes) {
      for (const auto figure : {&KernelResources::private_bytes, &KernelResources::spill_bytes,
                                &KernelResources::stack_bytes})
        from_driver.*figure = kernel.resources.*figure;
    }
    kernel.resources = from_driver;
    return kernel;
  }

  const fs::path& folder_;
  const Json& manifest_;
  Inspection& inspection_;
  std::map<std::string, Kernels> in_binary_;
  std::map<std::string, KernelResources> in_log_;
};

/// A library may build a source, and then launch a program that it made from that one's binary.
void lend_origins(Kernels& kernels) {
  std::multimap<std::pair<std::string_view, std::optional<std::uint64_t>>, const Kernel*> lenders;
  for (const Kernel& kernel : kernels) {
    if (kernel.origin) lenders.insert({{kernel.symbol, kernel.code_bytes}, &kernel});
  }
  for (Kernel& kernel : kernels) {
    auto [lender, end] = lenders.equal_range({kernel.symbol, kernel.code_bytes});
    for (; !kernel.origin && lender != end; ++lender) {
      if (have_same_code(kernel, *lender->second)) kernel.origin = lender->second->origin;
    }
  }
}

/// Refuses nesting that would overflow the stack when a value is copied or printed.
bool refuse_deep_nesting(int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
  if (depth > 32) throw std::invalid_argument("it is nested more than 32 deep");
  return true;
}

}  // namespace

Result<void> read_build(const fs::path& folder, Inspection& inspection) {
  const fs::path path = folder / dump::layout::manifest;
  const std::string text = OCLZE_TRY(read_file(path, largest_text));
  try {
    const Json manifest = Json::parse(text, refuse_deep_nesting);
    const auto version = member<std::uint32_t>(manifest, "version");
    if (!version) throw std::invalid_argument("it has no version");
    if (*version > dump::layout::version)
      return newer_format(path, *version, dump::layout::version);
    return BuildReader(folder, manifest, inspection).read();
  } catch (const std::exception& error) {
    return make_error(ErrorKind::invalid_argument, "{} is damaged: {}", path.native(),
                      error.what());
  }
}

Result<void> read_builds(const fs::path& folder, Inspection& inspection) {
  const auto builds = OCLZE_TRY(list_unless_denied(folder));
  for (const fs::path& build : builds) {
    if (is_staging_name(build) || !fs::is_directory(build)) continue;
    const auto read = read_build(build, inspection);
    if (read) continue;
    if (read.error().kind == ErrorKind::unsupported) return read.error();
    inspection.note(read.error().message + "; that build is left out");
    inspection.incomplete = true;
  }
  lend_origins(inspection.kernels);
  return {};
}

}  // namespace oclze::inspect
