#include "standin/ze/sysman/card.hpp"

#include <chrono>
#include <cmath>
#include <cstdlib>
#include <sstream>

namespace standin::ze {
namespace {

std::vector<Component> components_of_plain() {
  constexpr std::uint32_t newer_than_any_header = 99;
  return {{Family::frequency, ZES_FREQ_DOMAIN_MEMORY, 1000},
          {Family::frequency, ZES_FREQ_DOMAIN_GPU, 1200},
          {Family::power, ZES_POWER_DOMAIN_PACKAGE, 90},
          {Family::power, ZES_POWER_DOMAIN_CARD, 120},
          {Family::firmware},
          {Family::memory, ZES_MEM_TYPE_DDR5, 2},
          {Family::engine, newer_than_any_header, 0},
          {Family::engine, ZES_ENGINE_GROUP_COMPUTE_SINGLE, 0.75},
          {Family::engine, ZES_ENGINE_GROUP_ALL, 0.25},
          {Family::engine, ZES_ENGINE_GROUP_COMPUTE_SINGLE, 0.5},
          {Family::fan},
          {Family::temperature, ZES_TEMP_SENSORS_MEMORY, 48},
          {Family::temperature, ZES_TEMP_SENSORS_GPU, 55}};
}

std::vector<Component> components_of_tiled() {
  std::vector<Component> components{{Family::power, ZES_POWER_DOMAIN_CARD, 190},
                                    {Family::firmware}};
  for (const std::uint32_t tile : {1U, 0U}) {
    components.insert(components.end(),
                      {{Family::frequency, ZES_FREQ_DOMAIN_GPU, 1600.0 - 600 * tile, tile},
                       {Family::power, ZES_POWER_DOMAIN_STACK, 100.0 - 40 * tile, tile},
                       {Family::memory, ZES_MEM_TYPE_HBM, 7.0 - 6 * tile, tile},
                       {Family::engine, ZES_ENGINE_GROUP_COMPUTE_ALL, 1.0 - 0.75 * tile, tile},
                       {Family::fabric_port, 0, 0, tile},
                       {Family::temperature, ZES_TEMP_SENSORS_GPU, 82.0 - 20 * tile, tile}});
  }
  return components;
}

}  // namespace

std::vector<Card>& cards() {
  // Not in the order of the core devices, so that matching by position goes wrong.
  static auto* const instance =
      new std::vector<Card>{{whole_devices()[1], {}, components_of_tiled()},
                            {whole_devices()[0], {}, components_of_plain()}};
  return *instance;
}

std::uint64_t Counter::advance(double rate) {
  const std::int64_t step = script().sysman.step_us;
  if (timestamp == 0) timestamp = reinterpret_cast<std::uintptr_t>(this);
  timestamp += static_cast<std::uint64_t>(step);
  const double growth = now(rate) * script().sysman.load * static_cast<double>(std::abs(step));
  return value += static_cast<std::uint64_t>(std::llround(growth));
}

double now(double level) {
  if (std::getenv("ZE_STANDIN_VARY") == nullptr) return level;
  const std::chrono::duration<double> time = std::chrono::steady_clock::now().time_since_epoch();
  return level * (0.6 + 0.4 * std::sin(2 * time.count() + level));
}

ze_result_t refusal_of(const std::string& call) {
  const auto& refusals = script().sysman.refusals;
  for (const auto& name : {call, std::string("*")}) {
    if (refusals.contains(name)) return static_cast<ze_result_t>(refusals.at(name));
  }
  const char* setting = std::getenv("ZE_STANDIN_REFUSE");
  std::istringstream pairs(setting != nullptr ? setting : "");
  for (std::string name, result; pairs >> name >> result;) {
    if (name != call) continue;
    if (result == "crash") std::abort();
    return static_cast<ze_result_t>(std::stoul(result, nullptr, 16));
  }
  return ZE_RESULT_SUCCESS;
}

}  // namespace standin::ze
