// minimath_check [opencl|level-zero]: compares minimath's results with the host's. The values are
// small whole numbers, so every sum is exact in any order.

#include <array>
#include <cstdio>
#include <cstdlib>
#include <numeric>
#include <random>
#include <vector>

#include "minimath.h"

namespace {

void must(const char* error) {
  if (error == nullptr) return;
  std::fprintf(stderr, "error: %s\n", error);
  std::exit(EXIT_FAILURE);
}

std::vector<float> random_values(std::size_t count) {
  static std::minstd_rand random(1);
  std::vector<float> values(count);
  for (float& value : values) value = static_cast<float>(random() % 8) - 3;
  return values;
}

bool multiplies(minimath_engine* engine, uint32_t m, uint32_t n, uint32_t k) {
  const auto a = random_values(std::size_t{m} * k);
  const auto b = random_values(std::size_t{k} * n);
  std::vector<float> expected(std::size_t{m} * n);
  for (std::size_t at = 0; at < expected.size(); ++at) {
    for (std::size_t i = 0; i < k; ++i) expected[at] += a[at / n * k + i] * b[i * n + at % n];
  }
  std::vector<float> c(expected.size(), 0.5F);
  must(minimath_gemm(engine, m, n, k, a.data(), b.data(), c.data()));
  return c == expected;
}

bool sums(minimath_engine* engine, uint32_t count) {
  const auto values = random_values(count);
  float sum = 0.5F;
  must(minimath_sum(engine, count, values.data(), &sum));
  return sum == std::accumulate(values.begin(), values.end(), 0.0F);
}

}  // namespace

int main(int argc, char** argv) {
  minimath_engine* engine = nullptr;
  must(minimath_open(argc > 1 ? argv[1] : "opencl", &engine));
  int wrong = 0;
  for (const auto& [m, n, k] : {std::array{1U, 1U, 1U}, {64, 64, 64}, {101, 37, 259}, {3, 5, 0}})
    wrong += multiplies(engine, m, n, k) ? 0 : 1;
  for (const uint32_t count : {0U, 1U, 1000U, 1'000'003U}) wrong += sums(engine, count) ? 0 : 1;

  minimath_print_profile(engine);
  const bool is_simulated = minimath_is_simulated(engine) != 0;
  minimath_close(engine);
  if (is_simulated) {
    std::printf("\nResults: not checked, since nothing executes on a simulated GPU\n");
    return EXIT_SUCCESS;
  }
  std::printf("\nResults: %d wrong\n", wrong);
  return wrong == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
