// builds ocl SOURCE | builds ze SPIRV
//
// Builds a program on the first device and creates its kernels. Prints the time, and what the cache
// did, as JSON.
//
// builds many SOURCE THREADS
//
// Builds eight programs of that source into a store. Prints the time, and that of a later request.

#include <chrono>
#include <fstream>
#include <sstream>

#include <oclze/oclze.hpp>

#include "common.hpp"

namespace {

using namespace oclze;

template <class Device>
Device first_of(const DeviceList<Device>& found) {
  if (!found.devices.empty()) return found.devices.front();
  return must(Result<Device>(Error{ErrorKind::unsupported, "there is no device"}));
}

/// `build` gives the program, so that releasing it is not timed.
template <class Build>
void measure(Build build) {
  const auto start = std::chrono::steady_clock::now();
  const auto program = build();
  const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;
  const CacheCounters counters = cache_counters();
  std::printf("{\"ms\": %f, \"hits\": %d, \"stored\": %d}\n", time.count(),
              static_cast<int>(counters.hits), static_cast<int>(counters.stored));
}

void on_opencl(const std::string& source) {
  cl_device_id device = first_of(must(ocl::find_devices(DeviceType::any, VendorFilter::any)));
  const auto context = must(ocl::create_context(device));
  measure([&] {
    auto program = must(ocl::build_from_source(context, device, source));
    for (const auto& name : must(ocl::kernel_names(program)))
      must(ocl::create_kernel(program, name));
    return program;
  });
}

void on_level_zero(const std::string& spirv) {
  ze_device_handle_t device = first_of(must(ze::find_devices()));
  const auto context = must(ze::create_context(device));
  measure([&] {
    auto program = must(ze::build_from_spirv(context, device, spirv));
    for (const auto& name : must(ze::kernel_names(program))) must(ze::create_kernel(program, name));
    return program;
  });
}

void many_on_opencl(const std::string& source, unsigned threads) {
  using Clock = std::chrono::steady_clock;
  using Milliseconds = std::chrono::duration<double, std::milli>;
  cl_device_id device = first_of(must(ocl::find_devices(DeviceType::any, VendorFilter::any)));
  const auto context = must(ocl::create_context(device));
  std::vector<BuildRecipe> recipes(8);
  for (std::size_t i = 0; i < recipes.size(); ++i)
    recipes[i] = from_source(source, must(define_options({{"NUMBER", i}})));
  ocl::ProgramStore store(context, device);
  const auto start = Clock::now();
  for (const auto& program : store.get_all(recipes, threads)) must(program);
  const auto built = Clock::now();
  constexpr int requests = 1000;
  for (int i = 0; i < requests; ++i) must(store.get(recipes.front()));
  std::printf("{\"ms\": %f, \"lookup_ms\": %f}\n", Milliseconds(built - start).count(),
              Milliseconds(Clock::now() - built).count() / requests);
}

}  // namespace

int main(int argc, char** argv) {
  const std::string_view mode = argc > 1 ? argv[1] : "";
  const bool is_valid = mode == "many" ? argc == 4 : argc == 3 && (mode == "ocl" || mode == "ze");
  std::ostringstream input;
  if (!is_valid || !(input << std::ifstream(argv[2], std::ios::binary).rdbuf())) {
    std::fputs("Give ocl and a source, ze and SPIR-V, or many, a source and a count.\n", stderr);
    return 2;
  }
  if (mode == "many") {
    many_on_opencl(input.str(), static_cast<unsigned>(std::atoi(argv[3])));
  } else {
    (mode == "ocl" ? on_opencl : on_level_zero)(input.str());
  }
}
