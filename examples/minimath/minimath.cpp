#include <cstdio>

#include <oclze/dump.hpp>

#include "engine.hpp"

namespace {

const char* message_of(const oclze::Result<void>& outcome) {
  thread_local std::string message;
  if (outcome) return nullptr;
  message = to_string(outcome.error());
  return message.c_str();
}

oclze::Result<void> open_engine(std::string_view api, minimath_engine*& engine) {
  if (api != "opencl" && api != "level-zero")
    return oclze::Error{oclze::ErrorKind::invalid_argument, "the API is opencl or level-zero"};
  OCLZE_TRY(oclze::add_dump_variable("MINIMATH_JIT_DUMP"));
  engine = OCLZE_TRY(api == "opencl" ? minimath::ocl::open() : minimath::ze::open()).release();
  return {};
}

}  // namespace

const char* minimath_open(const char* api, minimath_engine** engine) {
  return message_of(open_engine(api, *engine));
}

void minimath_close(minimath_engine* engine) { delete engine; }

const char* minimath_gemm(minimath_engine* engine, uint32_t m, uint32_t n, uint32_t k,
                          const float* a, const float* b, float* c) {
  return message_of(engine->gemm(m, n, k, a, b, c));
}

const char* minimath_sum(minimath_engine* engine, uint32_t count, const float* values, float* sum) {
  return message_of(engine->sum(count, values, sum));
}

int minimath_is_simulated(const minimath_engine* engine) { return engine->info.simulated ? 1 : 0; }

void minimath_print_profile(const minimath_engine* engine) {
  std::printf("%s, with tiles of %zu\n\n%s", engine->info.name.c_str(), engine->tile,
              engine->profiler.count_table().c_str());
}
