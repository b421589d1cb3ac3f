// A query's raw data is, for each tile, the ticks between its begin and its end, plus the tile's
// number. An integer metric is that times a factor.

#include "standin/ze/objects.hpp"

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)

struct _zet_metric_handle_t {
  const char* name;
  const char* units;
  zet_value_type_t type;
  uint32_t factor;
};

struct _zet_metric_group_handle_t {
  const char* name;
  zet_metric_group_sampling_type_flags_t sampling;
  std::vector<zet_metric_handle_t> metrics;
};

struct _zet_metric_query_pool_handle_t : standin::ze::Object {
  using Object::Object;
  ze_device_handle_t device = nullptr;
  zet_metric_group_handle_t group = nullptr;
  uint32_t size = 0;
};

struct _zet_metric_query_handle_t : standin::ze::Object {
  using Object::Object;
  uint64_t began = 0;
  std::vector<uint64_t> raw;
};

// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

namespace standin::ze {
namespace {

using Group = zet_metric_group_handle_t;
using Query = zet_metric_query_handle_t;
constexpr auto event_based = ZET_METRIC_GROUP_SAMPLING_TYPE_FLAG_EVENT_BASED;

const std::vector<Group>& groups() {
  static _zet_metric_handle_t clocks{"GpuCoreClocks", "cycles", ZET_VALUE_TYPE_UINT64, 1};
  static _zet_metric_handle_t active{"EuActive", "percent", ZET_VALUE_TYPE_FLOAT32, 0};
  static _zet_metric_handle_t read{"BytesRead", "bytes", ZET_VALUE_TYPE_UINT32, 64};
  static const auto* const all = new std::vector<Group>{
      new _zet_metric_group_handle_t{
          "ComputeBasic", ZET_METRIC_GROUP_SAMPLING_TYPE_FLAG_TIME_BASED, {&clocks, &active}},
      new _zet_metric_group_handle_t{"ComputeBasic", event_based, {&clocks, &active}},
      new _zet_metric_group_handle_t{"MemoryProfile", event_based, {&read, &clocks}}};
  return *all;
}

ze_result_t zetMetricGroupGet(ze_device_handle_t /*device*/, uint32_t* count, Group* list) {
  STANDIN_ENTER();
  return give(script().has_metrics ? groups() : std::vector<Group>(), count, list);
}

ze_result_t zetMetricGroupGetProperties(Group group, zet_metric_group_properties_t* properties) {
  STANDIN_ENTER();
  set_text(cleared(properties).name, group->name);
  properties->samplingType = group->sampling;
  properties->metricCount = static_cast<uint32_t>(group->metrics.size());
  return ZE_RESULT_SUCCESS;
}

ze_result_t zetMetricGet(Group group, uint32_t* count, zet_metric_handle_t* list) {
  STANDIN_ENTER();
  return give(group->metrics, count, list);
}

ze_result_t zetMetricGetProperties(zet_metric_handle_t metric,
                                   zet_metric_properties_t* properties) {
  STANDIN_ENTER();
  set_text(cleared(properties).name, metric->name);
  set_text(properties->resultUnits, metric->units);
  properties->resultType = metric->type;
  return ZE_RESULT_SUCCESS;
}

/// As in Intel's driver, by device, whatever the context. Each tile is one.
std::map<ze_device_handle_t, Group>& active_groups() {
  static std::map<ze_device_handle_t, Group> instance;
  return instance;
}

ze_result_t zetContextActivateMetricGroups(ze_context_handle_t /*context*/,
                                           ze_device_handle_t device, uint32_t count, Group* list) {
  STANDIN_ENTER();
  if (count > 1) return ZE_RESULT_ERROR_INVALID_ARGUMENT;  // They are all in one domain.
  active_groups().erase(device);
  if (count == 1) active_groups()[device] = list[0];
  observations().active_metric_groups = active_groups().size();
  return ZE_RESULT_SUCCESS;
}

bool is_active(ze_device_handle_t device, Group group) {
  return active_groups().contains(device) && active_groups()[device] == group;
}

ze_result_t zetMetricQueryPoolCreate(ze_context_handle_t context, ze_device_handle_t device,
                                     Group group, const zet_metric_query_pool_desc_t* description,
                                     zet_metric_query_pool_handle_t* pool) {
  STANDIN_ENTER();
  if (group->sampling != event_based) return ZE_RESULT_ERROR_INVALID_ARGUMENT;
  if (!is_active(device, group)) return ZE_RESULT_ERROR_NOT_AVAILABLE;
  *pool = new _zet_metric_query_pool_handle_t(context);
  (*pool)->device = device;
  (*pool)->group = group;
  (*pool)->size = description->count;
  return ZE_RESULT_SUCCESS;
}

ze_result_t zetMetricQueryCreate(zet_metric_query_pool_handle_t pool, uint32_t index,
                                 Query* query) {
  STANDIN_ENTER();
  if (index >= pool->size) return ZE_RESULT_ERROR_INVALID_ARGUMENT;
  *query = new _zet_metric_query_handle_t(pool);
  return ZE_RESULT_SUCCESS;
}

ze_result_t zetMetricQueryReset(Query query) {
  STANDIN_ENTER();
  expect(query->uses == 0, "a query was reset while the device used it");
  query->raw.clear();
  return ZE_RESULT_SUCCESS;
}

ze_result_t zetCommandListAppendMetricQueryBegin(ze_command_list_handle_t list, Query query) {
  STANDIN_ENTER();
  return append(list, {.needs = {query}, .action = [query] { query->began = script().now; }});
}

ze_result_t zetCommandListAppendMetricQueryEnd(ze_command_list_handle_t list, Query query,
                                               ze_event_handle_t signal, uint32_t wait_count,
                                               ze_event_handle_t* /*waits*/) {
  STANDIN_ENTER();
  if (wait_count != 0) return ZE_RESULT_ERROR_INVALID_SIZE;
  const auto end = [query] {
    const auto* pool = static_cast<zet_metric_query_pool_handle_t>(query->parent);
    expect(is_active(pool->device, pool->group), "a query ran while its group was not active");
    query->raw.assign(std::max<std::size_t>(pool->device->tiles.size(), 1),
                      script().now - query->began);
    for (std::size_t tile = 0; tile < query->raw.size(); ++tile) query->raw[tile] += tile;
  };
  return append(list, {.signal = signal, .needs = {query}, .action = end});
}

ze_result_t zetMetricQueryGetData(Query query, size_t* size, uint8_t* data) {
  STANDIN_ENTER();
  if (query->raw.empty()) return ZE_RESULT_NOT_READY;
  return give(
      std::string_view(reinterpret_cast<const char*>(query->raw.data()), query->raw.size() * 8),
      size, data);
}

std::vector<zet_typed_value_t> values_of(Group group, size_t size, const uint8_t* raw) {
  std::vector<zet_typed_value_t> values;
  for (size_t offset = 0; offset < size; offset += 8) {
    uint64_t ticks = 0;
    std::memcpy(&ticks, raw + offset, 8);
    for (zet_metric_handle_t metric : group->metrics) {
      zet_value_t& value = values.emplace_back(zet_typed_value_t{metric->type}).value;
      value.ui64 = ~uint64_t{0};  // Only the member of the right type means anything.
      if (metric->type == ZET_VALUE_TYPE_UINT64) value.ui64 = ticks * metric->factor;
      if (metric->type == ZET_VALUE_TYPE_UINT32)
        value.ui32 = static_cast<uint32_t>(ticks * metric->factor);
      if (metric->type == ZET_VALUE_TYPE_FLOAT32) value.fp32 = 87.5F;
    }
  }
  return values;
}

ze_result_t zetMetricGroupCalculateMetricValues(Group group,
                                                zet_metric_group_calculation_type_t /*type*/,
                                                size_t size, const uint8_t* raw, uint32_t* count,
                                                zet_typed_value_t* list) {
  STANDIN_ENTER();
  if (size != 8) return ZE_RESULT_ERROR_UNKNOWN;  // As Intel's driver does with several tiles.
  return give(values_of(group, size, raw), count, list);
}

ze_result_t zetMetricGroupCalculateMultipleMetricValuesExp(
    Group group, zet_metric_group_calculation_type_t /*type*/, size_t size, const uint8_t* raw,
    uint32_t* set_count, uint32_t* total, uint32_t* counts, zet_typed_value_t* list) {
  STANDIN_ENTER();
  if (!script().has_metrics_by_tile) return ZE_RESULT_ERROR_UNSUPPORTED_FEATURE;
  give(std::vector(size / 8, static_cast<uint32_t>(group->metrics.size())), set_count, counts);
  return give(values_of(group, size, raw), total, list);
}

}  // namespace
}  // namespace standin::ze

STANDIN_TABLE(zetGetContextProcAddrTable, zet_context_dditable_t) {
  table.pfnActivateMetricGroups = standin::ze::zetContextActivateMetricGroups;
}

STANDIN_TABLE(zetGetCommandListProcAddrTable, zet_command_list_dditable_t) {
  table.pfnAppendMetricQueryBegin = standin::ze::zetCommandListAppendMetricQueryBegin;
  table.pfnAppendMetricQueryEnd = standin::ze::zetCommandListAppendMetricQueryEnd;
}

STANDIN_TABLE(zetGetMetricGroupProcAddrTable, zet_metric_group_dditable_t) {
  table.pfnGet = standin::ze::zetMetricGroupGet;
  table.pfnGetProperties = standin::ze::zetMetricGroupGetProperties;
  table.pfnCalculateMetricValues = standin::ze::zetMetricGroupCalculateMetricValues;
}

STANDIN_TABLE(zetGetMetricGroupExpProcAddrTable, zet_metric_group_exp_dditable_t) {
  table.pfnCalculateMultipleMetricValuesExp =
      standin::ze::zetMetricGroupCalculateMultipleMetricValuesExp;
}

STANDIN_TABLE(zetGetMetricProcAddrTable, zet_metric_dditable_t) {
  table.pfnGet = standin::ze::zetMetricGet;
  table.pfnGetProperties = standin::ze::zetMetricGetProperties;
}

STANDIN_TABLE(zetGetMetricQueryPoolProcAddrTable, zet_metric_query_pool_dditable_t) {
  table.pfnCreate = standin::ze::zetMetricQueryPoolCreate;
  table.pfnDestroy = standin::ze::destroy;
}

STANDIN_TABLE(zetGetMetricQueryProcAddrTable, zet_metric_query_dditable_t) {
  table.pfnCreate = standin::ze::zetMetricQueryCreate;
  table.pfnDestroy = standin::ze::destroy;
  table.pfnReset = standin::ze::zetMetricQueryReset;
  table.pfnGetData = standin::ze::zetMetricQueryGetData;
}
