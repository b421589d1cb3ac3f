#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

#include <level_zero/loader/ze_loader.h>
#include <level_zero/ze_api.h>
#include <level_zero/zet_api.h>

/// The functions that headers 1.8 declare.
#define OCLZE_ZE_FUNCTIONS(X)                       \
  X(zeCommandListAppendBarrier)                     \
  X(zeCommandListAppendEventReset)                  \
  X(zeCommandListAppendImageCopyFromMemory)         \
  X(zeCommandListAppendImageCopyToMemory)           \
  X(zeCommandListAppendLaunchCooperativeKernel)     \
  X(zeCommandListAppendLaunchKernel)                \
  X(zeCommandListAppendMemoryCopy)                  \
  X(zeCommandListAppendMemoryFill)                  \
  X(zeCommandListAppendQueryKernelTimestamps)       \
  X(zeCommandListAppendSignalEvent)                 \
  X(zeCommandListAppendWaitOnEvents)                \
  X(zeCommandListClose)                             \
  X(zeCommandListCreate)                            \
  X(zeCommandListCreateImmediate)                   \
  X(zeCommandListDestroy)                           \
  X(zeCommandListReset)                             \
  X(zeCommandQueueCreate)                           \
  X(zeCommandQueueDestroy)                          \
  X(zeCommandQueueExecuteCommandLists)              \
  X(zeCommandQueueSynchronize)                      \
  X(zeContextCreate)                                \
  X(zeContextDestroy)                               \
  X(zeDeviceGet)                                    \
  X(zeDeviceGetCacheProperties)                     \
  X(zeDeviceGetCommandQueueGroupProperties)         \
  X(zeDeviceGetComputeProperties)                   \
  X(zeDeviceGetGlobalTimestamps)                    \
  X(zeDeviceGetMemoryAccessProperties)              \
  X(zeDeviceGetMemoryProperties)                    \
  X(zeDeviceGetModuleProperties)                    \
  X(zeDeviceGetProperties)                          \
  X(zeDeviceGetSubDevices)                          \
  X(zeDevicePciGetPropertiesExt)                    \
  X(zeDriverGet)                                    \
  X(zeDriverGetApiVersion)                          \
  X(zeDriverGetExtensionFunctionAddress)            \
  X(zeDriverGetExtensionProperties)                 \
  X(zeDriverGetProperties)                          \
  X(zeEventCreate)                                  \
  X(zeEventDestroy)                                 \
  X(zeEventHostReset)                               \
  X(zeEventHostSignal)                              \
  X(zeEventHostSynchronize)                         \
  X(zeEventPoolCreate)                              \
  X(zeEventPoolDestroy)                             \
  X(zeEventQueryKernelTimestamp)                    \
  X(zeEventQueryStatus)                             \
  X(zeEventQueryTimestampsExp)                      \
  X(zeFenceDestroy)                                 \
  X(zeImageCreate)                                  \
  X(zeImageDestroy)                                 \
  X(zeInit)                                         \
  X(zeKernelCreate)                                 \
  X(zeKernelDestroy)                                \
  X(zeKernelGetIndirectAccess)                      \
  X(zeKernelGetName)                                \
  X(zeKernelGetProperties)                          \
  X(zeKernelSetArgumentValue)                       \
  X(zeKernelSetGlobalOffsetExp)                     \
  X(zeKernelSetGroupSize)                           \
  X(zeKernelSetIndirectAccess)                      \
  X(zeKernelSuggestGroupSize)                       \
  X(zeMemAllocDevice)                               \
  X(zeMemAllocHost)                                 \
  X(zeMemAllocShared)                               \
  X(zeMemFreeExt)                                   \
  X(zeMemFree)                                      \
  X(zeMemGetAllocProperties)                        \
  X(zeModuleBuildLogDestroy)                        \
  X(zeModuleBuildLogGetString)                      \
  X(zeModuleCreate)                                 \
  X(zeModuleDestroy)                                \
  X(zeModuleGetKernelNames)                         \
  X(zeModuleGetNativeBinary)                        \
  X(zeModuleGetProperties)                          \
  X(zeSamplerCreate)                                \
  X(zeSamplerDestroy)                               \
  X(zelLoaderTranslateHandle)                       \
  X(zetCommandListAppendMetricQueryBegin)           \
  X(zetCommandListAppendMetricQueryEnd)             \
  X(zetContextActivateMetricGroups)                 \
  X(zetMetricGet)                                   \
  X(zetMetricGetProperties)                         \
  X(zetMetricGroupCalculateMetricValues)            \
  X(zetMetricGroupCalculateMultipleMetricValuesExp) \
  X(zetMetricGroupGet)                              \
  X(zetMetricGroupGetProperties)                    \
  X(zetMetricQueryCreate)                           \
  X(zetMetricQueryDestroy)                          \
  X(zetMetricQueryGetData)                          \
  X(zetMetricQueryPoolCreate)                       \
  X(zetMetricQueryPoolDestroy)                      \
  X(zetMetricQueryReset)

namespace oclze::ze {

/// An extension structure that holds one number. Several are newer than headers 1.8, so their types
/// are given by value.
struct NumberExtension {
  std::uint32_t type;
  void* next = nullptr;
  std::uint32_t value = 0;
};

/// Gives the structure of this type in a `pNext` chain, or null. A type may be newer than the
/// headers.
inline const void* find_extension(const void* chain, std::uint32_t type) {
  while (chain != nullptr) {
    std::uint32_t its_type = 0;
    std::memcpy(&its_type, chain, sizeof its_type);
    if (its_type == type) break;
    chain = static_cast<const ze_base_desc_t*>(chain)->pNext;
  }
  return chain;
}

/// The functions that the backend calls.
struct Dispatch {
#define OCLZE_DECLARE(function) decltype(&::function) function = nullptr;
  OCLZE_ZE_FUNCTIONS(OCLZE_DECLARE)
#undef OCLZE_DECLARE

  // Newer ones.
  ze_result_t (*zeCommandListGetGraphExt)(ze_command_list_handle_t, const void**) = nullptr;
  ze_result_t (*zeCommandListIsGraphCaptureEnabledExt)(ze_command_list_handle_t) = nullptr;
  ze_result_t (*zeInitDrivers)(std::uint32_t*, ze_driver_handle_t*, NumberExtension*) = nullptr;
  ze_result_t (*zeKernelGetBinaryExp)(ze_kernel_handle_t, std::size_t*, std::uint8_t*) = nullptr;
};

}  // namespace oclze::ze
