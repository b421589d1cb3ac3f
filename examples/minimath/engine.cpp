// The same code serves both APIs: MINIMATH_API is ocl or ze.

#include "engine.hpp"

#include <algorithm>

#include <oclze/oclze.hpp>

namespace minimath::MINIMATH_API {
namespace {

namespace gpu = oclze::MINIMATH_API;
using oclze::Result;

constexpr char source[] = {
#include "kernels.cl.inc"
};
constexpr char header[] = {
#include "tile.cl.inc"
};
constexpr unsigned char spirv[] = {
#include "kernels.spv.inc"
};

/// Gives the largest tile whose group fits one core, even at the narrowest sub-group size.
std::size_t choose_tile(const oclze::DeviceInfo& info) {
  std::size_t items = info.max_group_size.value_or(64);
  if (info.eus_per_core && info.threads_per_eu && !info.sub_group_sizes.empty()) {
    const std::size_t threads = std::size_t{*info.eus_per_core} * *info.threads_per_eu;
    items = std::min(items, threads * info.sub_group_sizes.front());
  }
  items = std::min(items, info.local_memory_bytes.value_or(0) / (2 * sizeof(float)));
  std::size_t tile = 32;
  while (tile > 1 && tile * tile > items) tile /= 2;
  return tile;
}

class Engine : public minimath_engine {
 public:
  Engine(gpu::Device device, gpu::Context context, gpu::Stream stream)
      : device_(device), context_(std::move(context)), stream_(std::move(stream)) {}

  Result<void> gemm(uint32_t m, uint32_t n, uint32_t k, const float* a, const float* b,
                    float* c) override {
    if (m == 0 || n == 0) return {};
    const auto kernel = OCLZE_TRY(kernel_named("gemm"));
    const auto a_on_device = OCLZE_TRY(upload(a, std::size_t{m} * k));
    const auto b_on_device = OCLZE_TRY(upload(b, std::size_t{k} * n));
    const auto product = OCLZE_TRY(floats(std::size_t{m} * n));
    const auto padded = [&](std::size_t size) { return (size + tile - 1) / tile * tile; };
    const oclze::LaunchShape shape{{padded(n), padded(m)}, oclze::Range(tile, tile)};
    OCLZE_TRY(gpu::launch(profiler, stream_, kernel, shape, m, n, k, a_on_device, b_on_device,
                          product, a_float_an_item(), a_float_an_item()));
    return gpu::read(profiler, stream_, c, product, sizeof(float) * m * n);
  }

  Result<void> sum(uint32_t count, const float* values, float* total) override {
    const auto kernel = OCLZE_TRY(kernel_named("sum"));
    const uint32_t groups = info.eu_count ? info.eu_count->count : 1;
    const auto input = OCLZE_TRY(upload(values, count));
    const auto partial = OCLZE_TRY(floats(groups));
    const auto result = OCLZE_TRY(floats(1));
    const std::size_t items = tile * tile;
    OCLZE_TRY(gpu::launch(profiler, stream_, kernel, {groups * items, items}, count, input, partial,
                          a_float_an_item()));
    OCLZE_TRY(gpu::launch(profiler, stream_, kernel, {items, items}, groups, partial, result,
                          a_float_an_item()));
    return gpu::read(profiler, stream_, total, result, sizeof(float));
  }

 private:
  Result<gpu::Kernel> kernel_named(std::string_view name) {
    const auto options = OCLZE_TRY(oclze::define_options({{"TILE", tile}}));
    auto program = programs_.get(oclze::from_source({source, sizeof source}, options,
                                                    {{"tile.cl", {header, sizeof header}}}));
    // Older Level Zero drivers take no OpenCL C.
    if (!program && program.error().kind == oclze::ErrorKind::unsupported)
      program = programs_.get(oclze::from_spirv(spirv));
    if (!program) return program.error();
    return gpu::create_kernel(*program, name);
  }

  Result<gpu::Memory> floats(std::size_t count) const {
    return gpu::create_buffer(context_, device_, std::max<std::size_t>(count, 1) * sizeof(float));
  }

  Result<gpu::Memory> upload(const float* values, std::size_t count) {
    auto buffer = OCLZE_TRY(floats(count));
    OCLZE_TRY(gpu::write(profiler, stream_, buffer, values, count * sizeof(float)));
    return buffer;
  }

  oclze::LocalMemory a_float_an_item() const { return {tile * tile * sizeof(float)}; }

  gpu::Device device_;
  gpu::Context context_;
  gpu::Stream stream_;
  gpu::ProgramStore programs_{context_, device_};
};

}  // namespace

Result<std::unique_ptr<minimath_engine>> open() {
  using oclze::DeviceType, oclze::VendorFilter;
  auto found = OCLZE_TRY(gpu::find_devices(DeviceType::gpu, VendorFilter::any));
  if (found.devices.empty())
    found = OCLZE_TRY(gpu::find_devices(DeviceType::any, VendorFilter::any));
  if (found.devices.empty()) return oclze::Error{oclze::ErrorKind::unsupported, "no device"};

  gpu::Device device = found.devices.front();
  auto context = OCLZE_TRY(gpu::create_context(device));
  auto stream = OCLZE_TRY(gpu::create_stream(context, device));
  auto engine = std::make_unique<Engine>(device, std::move(context), std::move(stream));
  engine->info = OCLZE_TRY(gpu::device_info(device));
  engine->tile = choose_tile(engine->info);
  return engine;
}

}  // namespace minimath::MINIMATH_API
