#include "workload.hpp"

#include <algorithm>
#include <cstdio>
#include <fstream>
#include <thread>

#include <CLI/CLI.hpp>

namespace bench {

/// getrusage would include what the process had before it called exec.
std::size_t peak_memory_kib() {
  std::ifstream status("/proc/self/status");
  std::string word;
  while (status >> word && word != "VmHWM:") {
  }
  std::size_t kib = 0;
  status >> kib;
  return kib;
}

oclze::ProfilerOptions Workload::profiler_options() const {
  return {.enabled = mode == Mode::library, .sample = sample};
}

Workload parse_workload(int argc, char** argv) {
  const std::map<std::string, Mode> modes{{"bare", Mode::bare},
                                          {"floor", Mode::floor},
                                          {"library", Mode::library},
                                          {"library-off", Mode::library_off}};
  Workload workload;
  CLI::App app("Launches kernels, and prints the time that one takes.");
  app.add_option("--mode", workload.mode)->transform(CLI::CheckedTransformer(modes));
  app.add_option("--threads", workload.threads)->check(CLI::PositiveNumber);
  app.add_option("--launches", workload.launches)->check(CLI::PositiveNumber);
  app.add_option("--batch", workload.batch, "Launches between waits")->check(CLI::PositiveNumber);
  app.add_option("--sample", workload.sample, "Time one launch in this many")
      ->transform(CLI::Transformer({{"auto", std::to_string(oclze::sample_auto)}}));
  app.add_flag("--native-kernel", workload.native_kernel, "Make the kernel without the library");
  app.add_flag("--kernel-per-launch", workload.kernel_per_launch,
               "Make a kernel for each launch, on OpenCL");
  app.add_flag("--mixed", workload.mixed, "Kernels of several lengths, on OpenCL");
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    std::exit(app.exit(error));
  }
  return workload;
}

void measure(const Workload& workload, const std::function<Batch()>& prepare_thread) {
  std::vector<Batch> batches(workload.threads);
  std::ranges::generate(batches, std::cref(prepare_thread));
  const std::size_t share = workload.launches / workload.threads;
  for (const Batch& batch : batches) batch(std::min<std::size_t>(share, 1000));

  const std::uint64_t start_ns = oclze::host_time_ns();
  std::vector<std::thread> threads;
  threads.reserve(batches.size());
  for (const Batch& batch : batches) {
    threads.emplace_back([&] {
      for (std::size_t done = 0; done < share; done += workload.batch) {
        batch(std::min(workload.batch, share - done));
      }
    });
  }
  for (auto& thread : threads) thread.join();
  const auto elapsed_ns = static_cast<double>(oclze::host_time_ns() - start_ns);
  std::printf("{\"ns\": %.2f, \"peak_kib\": %zu}\n",
              elapsed_ns / static_cast<double>(share * workload.threads), peak_memory_kib());
}

void check(std::int64_t status) {
  if (status == 0) return;
  std::fprintf(stderr, "error: the driver gave %ld\n", status);
  std::exit(EXIT_FAILURE);
}

}  // namespace bench
