#include "sycl/options.hpp"

#include "base/build_options.hpp"
#include "base/text.hpp"

namespace oclze::sycl {

std::string build_options(const Image& image, bool is_for_pvc) {
  constexpr std::string_view for_pvc = "-ftarget-register-alloc-mode=pvc:";
  std::vector<std::string> options;
  for (const std::string_view given : {image.compile_options, image.link_options}) {
    for (std::string& option : split_options(given)) {
      if (option == "-ftarget-compile-fast") {
        options.emplace_back("-igc_opts 'PartitionUnit=1,SubroutineThreshold=50000'");
      } else if (!option.starts_with("-ftarget-register-alloc-mode=")) {
        options.push_back(std::move(option));
      } else if (is_for_pvc && option.starts_with(for_pvc)) {
        options.push_back(option.substr(for_pvc.size()));
      }
    }
  }
  const auto has = [&](std::string_view name, std::uint32_t value) {
    const auto found = image.properties.find(name);
    return found != image.properties.end() && found->second == value;
  };
  const bool is_esimd = has("isEsimdImage", 1);
  if (is_esimd) options.emplace_back("-vc-codegen -disable-finalizer-msg");
  if (has("sycl-grf-size", 256) || has("sycl-register-alloc-mode", 2))
    options.emplace_back(is_esimd ? "-doubleGRF" : "-ze-opt-large-register-file");
  if (has("sycl-grf-size", 0) || has("sycl-register-alloc-mode", 0))
    options.emplace_back("-ze-intel-enable-auto-large-GRF-mode");
  if (has("optLevel", 0) && !is_esimd) options.emplace_back("-cl-opt-disable");
  return join(options, " ");
}

}  // namespace oclze::sycl
