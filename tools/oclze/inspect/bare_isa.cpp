#include "base/error.hpp"
#include "inspect/formats.hpp"
#include "inspect/isa.hpp"

namespace oclze::inspect {
namespace {

/// The whole name is dnnl_dump_gpu_<kernel>.<number>.bin.
constexpr std::string_view onednn_prefix = "dnnl_dump_gpu_";

}  // namespace

bool is_onednn_dump(const fs::path& path) {
  return path.filename().native().starts_with(onednn_prefix) && path.extension() == ".bin";
}

Result<Kernel> read_bare_isa(const fs::path& path, ByteView code) {
  if (!summarize_isa(code).plausible) {
    return make_error(ErrorKind::invalid_argument,
                      "it is not a zebin, a patch-token or fat binary, PTX, SPIR-V, a .cl file or "
                      "the whole of an Intel GPU's machine code");
  }
  Kernel kernel{is_onednn_dump(path) ? path.stem().stem().native().substr(onednn_prefix.size())
                                     : path.stem().native()};
  kernel.set_isa(code);
  return kernel;
}

}  // namespace oclze::inspect
