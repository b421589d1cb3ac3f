#pragma once

// The one list of the Level Zero functions that the tracer can hook. The names lack their "ze".

#include <cstddef>

#include <level_zero/layers/zel_tracing_register_cb.h>

#include "layers/ze/newer_parameters.hpp"

/// The functions that headers 1.8 declare, and whose parameters' types come from those headers.
#define OCLZE_ZE_DECLARED_FUNCTIONS(X)              \
  X(CommandListAppendBarrier)                       \
  X(CommandListAppendEventReset)                    \
  X(CommandListAppendImageCopy)                     \
  X(CommandListAppendImageCopyFromMemory)           \
  X(CommandListAppendImageCopyFromMemoryExt)        \
  X(CommandListAppendImageCopyRegion)               \
  X(CommandListAppendImageCopyToMemory)             \
  X(CommandListAppendImageCopyToMemoryExt)          \
  X(CommandListAppendLaunchCooperativeKernel)       \
  X(CommandListAppendLaunchKernel)                  \
  X(CommandListAppendLaunchKernelIndirect)          \
  X(CommandListAppendLaunchMultipleKernelsIndirect) \
  X(CommandListAppendMemAdvise)                     \
  X(CommandListAppendMemoryCopy)                    \
  X(CommandListAppendMemoryCopyFromContext)         \
  X(CommandListAppendMemoryCopyRegion)              \
  X(CommandListAppendMemoryFill)                    \
  X(CommandListAppendMemoryPrefetch)                \
  X(CommandListAppendMemoryRangesBarrier)           \
  X(CommandListAppendQueryKernelTimestamps)         \
  X(CommandListAppendSignalEvent)                   \
  X(CommandListAppendWaitOnEvents)                  \
  X(CommandListAppendWriteGlobalTimestamp)          \
  X(CommandListClose)                               \
  X(CommandListCreate)                              \
  X(CommandListCreateImmediate)                     \
  X(CommandListDestroy)                             \
  X(CommandListReset)                               \
  X(CommandQueueCreate)                             \
  X(CommandQueueDestroy)                            \
  X(CommandQueueExecuteCommandLists)                \
  X(CommandQueueSynchronize)                        \
  X(ContextCreate)                                  \
  X(ContextCreateEx)                                \
  X(ContextDestroy)                                 \
  X(ContextEvictImage)                              \
  X(ContextEvictMemory)                             \
  X(ContextGetStatus)                               \
  X(ContextMakeImageResident)                       \
  X(ContextMakeMemoryResident)                      \
  X(ContextSystemBarrier)                           \
  X(DeviceCanAccessPeer)                            \
  X(DeviceGet)                                      \
  X(DeviceGetCacheProperties)                       \
  X(DeviceGetCommandQueueGroupProperties)           \
  X(DeviceGetComputeProperties)                     \
  X(DeviceGetExternalMemoryProperties)              \
  X(DeviceGetGlobalTimestamps)                      \
  X(DeviceGetImageProperties)                       \
  X(DeviceGetMemoryAccessProperties)                \
  X(DeviceGetMemoryProperties)                      \
  X(DeviceGetModuleProperties)                      \
  X(DeviceGetP2PProperties)                         \
  X(DeviceGetProperties)                            \
  X(DeviceGetStatus)                                \
  X(DeviceGetSubDevices)                            \
  X(DevicePciGetPropertiesExt)                      \
  X(DeviceReserveCacheExt)                          \
  X(DeviceSetCacheAdviceExt)                        \
  X(DriverGet)                                      \
  X(DriverGetApiVersion)                            \
  X(DriverGetExtensionFunctionAddress)              \
  X(DriverGetExtensionProperties)                   \
  X(DriverGetIpcProperties)                         \
  X(DriverGetProperties)                            \
  X(EventCreate)                                    \
  X(EventDestroy)                                   \
  X(EventHostReset)                                 \
  X(EventHostSignal)                                \
  X(EventHostSynchronize)                           \
  X(EventPoolCloseIpcHandle)                        \
  X(EventPoolCreate)                                \
  X(EventPoolDestroy)                               \
  X(EventPoolGetIpcHandle)                          \
  X(EventPoolOpenIpcHandle)                         \
  X(EventQueryKernelTimestamp)                      \
  X(EventQueryStatus)                               \
  X(EventQueryTimestampsExp)                        \
  X(FenceCreate)                                    \
  X(FenceDestroy)                                   \
  X(FenceHostSynchronize)                           \
  X(FenceQueryStatus)                               \
  X(FenceReset)                                     \
  X(ImageCreate)                                    \
  X(ImageDestroy)                                   \
  X(ImageGetAllocPropertiesExt)                     \
  X(ImageGetMemoryPropertiesExp)                    \
  X(ImageGetProperties)                             \
  X(ImageViewCreateExp)                             \
  X(KernelCreate)                                   \
  X(KernelDestroy)                                  \
  X(KernelGetIndirectAccess)                        \
  X(KernelGetName)                                  \
  X(KernelGetProperties)                            \
  X(KernelGetSourceAttributes)                      \
  X(KernelSchedulingHintExp)                        \
  X(KernelSetArgumentValue)                         \
  X(KernelSetCacheConfig)                           \
  X(KernelSetGlobalOffsetExp)                       \
  X(KernelSetGroupSize)                             \
  X(KernelSetIndirectAccess)                        \
  X(KernelSuggestGroupSize)                         \
  X(KernelSuggestMaxCooperativeGroupCount)          \
  X(MemAllocDevice)                                 \
  X(MemAllocHost)                                   \
  X(MemAllocShared)                                 \
  X(MemCloseIpcHandle)                              \
  X(MemFree)                                        \
  X(MemFreeExt)                                     \
  X(MemGetAddressRange)                             \
  X(MemGetAllocProperties)                          \
  X(MemGetIpcHandle)                                \
  X(MemOpenIpcHandle)                               \
  X(ModuleBuildLogDestroy)                          \
  X(ModuleBuildLogGetString)                        \
  X(ModuleCreate)                                   \
  X(ModuleDestroy)                                  \
  X(ModuleDynamicLink)                              \
  X(ModuleGetFunctionPointer)                       \
  X(ModuleGetGlobalPointer)                         \
  X(ModuleGetKernelNames)                           \
  X(ModuleGetNativeBinary)                          \
  X(ModuleGetProperties)                            \
  X(ModuleInspectLinkageExt)                        \
  X(PhysicalMemCreate)                              \
  X(PhysicalMemDestroy)                             \
  X(SamplerCreate)                                  \
  X(SamplerDestroy)                                 \
  X(VirtualMemFree)                                 \
  X(VirtualMemGetAccessAttribute)                   \
  X(VirtualMemMap)                                  \
  X(VirtualMemQueryPageSize)                        \
  X(VirtualMemReserve)                              \
  X(VirtualMemSetAccessAttribute)                   \
  X(VirtualMemUnmap)

/// The newer functions, each with its parameters' type. A test looks each up in a current loader.
#define OCLZE_ZE_NEWER_FUNCTIONS(X)                                                  \
  X(CommandListAppendGraphExt, AppendGraph)                                          \
  X(CommandListAppendHostFunction, AppendHostFunction)                               \
  X(CommandListAppendLaunchKernelWithArguments, LaunchWithArguments)                 \
  X(CommandListAppendLaunchKernelWithParameters, LaunchWithParameters)               \
  X(CommandListAppendMemoryCopyWithParameters, CopyWithParameters)                   \
  X(CommandListAppendMemoryFillWithParameters, FillWithParameters)                   \
  X(CommandListAppendSignalExternalSemaphoreExt, AppendSemaphores)                   \
  X(CommandListAppendWaitExternalSemaphoreExt, AppendSemaphores)                     \
  X(CommandListCreateCloneExp, CloneList)                                            \
  X(CommandListEndGraphCaptureExt, EndCapture)                                       \
  X(CommandListGetContextHandle, Unread)                                             \
  X(CommandListGetDeviceHandle, Unread)                                              \
  X(CommandListGetFlags, Unread)                                                     \
  X(CommandListGetNextCommandIdExp, NextCommandId)                                   \
  X(CommandListGetNextCommandIdWithKernelsExp, NextCommandIdWithKernels)             \
  X(CommandListGetOrdinal, Unread)                                                   \
  X(CommandListHostSynchronize, SynchronizeList)                                     \
  X(CommandListImmediateAppendCommandListsExp, AppendLists)                          \
  X(CommandListImmediateAppendCommandListsWithParameters, AppendListsWithParameters) \
  X(CommandListImmediateGetFlags, Unread)                                            \
  X(CommandListImmediateGetIndex, Unread)                                            \
  X(CommandListImmediateGetMode, Unread)                                             \
  X(CommandListImmediateGetPriority, Unread)                                         \
  X(CommandListIsImmediate, Unread)                                                  \
  X(CommandListIsMutableExp, Unread)                                                 \
  X(CommandListUpdateMutableCommandKernelsExp, UpdateKernels)                        \
  X(CommandListUpdateMutableCommandSignalEventExp, UpdateSignal)                     \
  X(CommandListUpdateMutableCommandWaitEventsExp, Unread)                            \
  X(CommandListUpdateMutableCommandsExp, Unread)                                     \
  X(CommandQueueGetFlags, Unread)                                                    \
  X(CommandQueueGetIndex, Unread)                                                    \
  X(CommandQueueGetMode, Unread)                                                     \
  X(CommandQueueGetOrdinal, Unread)                                                  \
  X(CommandQueueGetPriority, Unread)                                                 \
  X(DeviceGetAggregatedCopyOffloadIncrementValue, Unread)                            \
  X(DeviceGetCounterBasedEventMaxValue, Unread)                                      \
  X(DeviceGetRootDevice, Unread)                                                     \
  X(DeviceGetRuntimeRequirements, Unread)                                            \
  X(DeviceGetRuntimeRequirementsKey, Unread)                                         \
  X(DeviceGetVectorWidthPropertiesExt, Unread)                                       \
  X(DeviceImportExternalSemaphoreExt, Unread)                                        \
  X(DeviceReleaseExternalSemaphoreExt, Unread)                                       \
  X(DeviceSynchronize, Unread)                                                       \
  X(DeviceValidateRuntimeRequirements, Unread)                                       \
  X(DriverGetDefaultContext, Unread)                                                 \
  X(DriverGetLastErrorDescription, Unread)                                           \
  X(EventCounterBasedCloseIpcHandle, Unread)                                         \
  X(EventCounterBasedCreate, CreateCounterEvent)                                     \
  X(EventCounterBasedGetDeviceAddress, Unread)                                       \
  X(EventCounterBasedGetIpcHandle, Unread)                                           \
  X(EventCounterBasedOpenIpcHandle, Unread)                                          \
  X(EventGetCounterBasedFlags, Unread)                                               \
  X(EventGetEventPool, Unread)                                                       \
  X(EventGetSignalScope, Unread)                                                     \
  X(EventGetWaitScope, Unread)                                                       \
  X(EventPoolGetContextHandle, Unread)                                               \
  X(EventPoolGetFlags, PoolFlags)                                                    \
  X(EventPoolPutIpcHandle, Unread)                                                   \
  X(EventQueryKernelTimestampsExt, QueryEvent)                                       \
  X(ExecutableGraphDestroyExt, DestroyGraph)                                         \
  X(GraphDestroyExt, DestroyGraph)                                                   \
  X(GraphInstantiateExt, InstantiateGraph)                                           \
  X(ImageGetDeviceOffsetExp, Unread)                                                 \
  X(ImageViewCreateExt, Unread)                                                      \
  X(KernelGetAllocationPropertiesExp, Unread)                                        \
  X(KernelGetBinaryExp, Unread)                                                      \
  X(MemGetAtomicAccessAttributeExp, Unread)                                          \
  X(MemGetFileDescriptorFromIpcHandleExp, Unread)                                    \
  X(MemGetIpcHandleFromFileDescriptorExp, Unread)                                    \
  X(MemGetIpcHandleWithProperties, Unread)                                           \
  X(MemGetPitchFor2dImage, Unread)                                                   \
  X(MemPutIpcHandle, Unread)                                                         \
  X(MemSetAtomicAccessAttributeExp, Unread)                                          \
  X(PhysicalMemGetProperties, Unread)

namespace oclze::ze_tracer {

enum class FunctionId : std::uint16_t {
#define OCLZE_DECLARED(function) ze##function,
#define OCLZE_NEWER(function, Parameters) ze##function,
  OCLZE_ZE_DECLARED_FUNCTIONS(OCLZE_DECLARED) OCLZE_ZE_NEWER_FUNCTIONS(OCLZE_NEWER)
#undef OCLZE_DECLARED
#undef OCLZE_NEWER
};

/// The functions' full names. They are in the order of FunctionId.
inline constexpr auto function_names = std::to_array<const char*>({
#define OCLZE_DECLARED(function) "ze" #function,
#define OCLZE_NEWER(function, Parameters) "ze" #function,
    OCLZE_ZE_DECLARED_FUNCTIONS(OCLZE_DECLARED) OCLZE_ZE_NEWER_FUNCTIONS(OCLZE_NEWER)
#undef OCLZE_DECLARED
#undef OCLZE_NEWER
});

/// Identifies a function, and the structure in which the loader passes its arguments.
template <class Parameters>
struct Function {
  FunctionId id;

  constexpr std::size_t index() const { return static_cast<std::size_t>(id); }
  constexpr const char* name() const { return function_names[index()]; }
};

/// Deduces a function's parameters from the loader's function that registers its callbacks.
template <class Parameters>
Parameters parameters_of(ze_result_t (*)(zel_tracer_handle_t, zel_tracer_reg_t,
                                         void (*)(Parameters*, ze_result_t, void*, void**)));

/// Has a Function for each name, such as `fn::zeModuleCreate`.
namespace fn {
#define OCLZE_DECLARED(function)                                                            \
  inline constexpr Function<decltype(parameters_of(zelTracer##function##RegisterCallback))> \
      ze##function{FunctionId::ze##function};
#define OCLZE_NEWER(function, Parameters) \
  inline constexpr Function<newer::Parameters> ze##function{FunctionId::ze##function};
OCLZE_ZE_DECLARED_FUNCTIONS(OCLZE_DECLARED)
OCLZE_ZE_NEWER_FUNCTIONS(OCLZE_NEWER)
#undef OCLZE_DECLARED
#undef OCLZE_NEWER
}  // namespace fn

/// Calls `visit` with each Function.
template <class Visit>
void for_each_function(const Visit& visit) {
#define OCLZE_DECLARED(function) visit(fn::ze##function);
#define OCLZE_NEWER(function, Parameters) visit(fn::ze##function);
  OCLZE_ZE_DECLARED_FUNCTIONS(OCLZE_DECLARED)
  OCLZE_ZE_NEWER_FUNCTIONS(OCLZE_NEWER)
#undef OCLZE_DECLARED
#undef OCLZE_NEWER
}

}  // namespace oclze::ze_tracer
