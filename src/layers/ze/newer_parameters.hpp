#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include <level_zero/ze_api.h>

/// The parameters of functions that headers 1.8 lack. Each structure has the leading members of the
/// current headers' `ze_..._params_t`, under the same names.
namespace oclze::ze_tracer::newer {

/// Stands for the parameters of a function whose arguments no feature reads.
struct Unread {};

/// The handle of a graph, or of an executable one.
using Graph = const void*;

struct AppendGraph {
  ze_command_list_handle_t* phCommandList;
  Graph* phGraph;
  const void** ppNext;
  ze_event_handle_t* phSignalEvent;
  std::uint32_t* pnumWaitEvents;
  ze_event_handle_t** pphWaitEvents;
};

struct AppendHostFunction {
  ze_command_list_handle_t* phCommandList;
  void** ppfnHostFunction;
  void** ppUserData;
  const void** ppNext;
  ze_event_handle_t* phSignalEvent;
};

struct AppendSemaphores {
  ze_command_list_handle_t* phCommandList;
  std::uint32_t* pnumSemaphores;
  void** pphSemaphores;
  void** pparams;
  ze_event_handle_t* phSignalEvent;
};

struct AppendLists {
  ze_command_list_handle_t* phCommandListImmediate;
  std::uint32_t* pnumCommandLists;
  ze_command_list_handle_t** pphCommandLists;
  ze_event_handle_t* phSignalEvent;
};

struct AppendListsWithParameters {
  ze_command_list_handle_t* phCommandListImmediate;
  std::uint32_t* pnumCommandLists;
  ze_command_list_handle_t** pphCommandLists;
  const void** ppNext;
  ze_event_handle_t* phSignalEvent;
};

struct CloneList {
  ze_command_list_handle_t* phCommandList;
  ze_command_list_handle_t** pphClonedCommandList;
};

struct CopyWithParameters {
  ze_command_list_handle_t* phCommandList;
  void** pdstptr;
  const void** psrcptr;
  std::size_t* psize;
  const void** ppNext;
  ze_event_handle_t* phSignalEvent;
};

struct CounterEventDescription {
  std::uint32_t stype;
  const void* pNext;
  std::uint32_t flags;
  ze_event_scope_flags_t signal;
};

struct CreateCounterEvent {
  ze_context_handle_t* phContext;
  ze_device_handle_t* phDevice;
  const CounterEventDescription** pdesc;
  ze_event_handle_t** pphEvent;
};

struct DestroyGraph {
  Graph* phGraph;
};

struct EndCapture {
  ze_command_list_handle_t* phCommandList;
  const void** ppNext;
  Graph** pphGraph;
};

struct FillWithParameters {
  ze_command_list_handle_t* phCommandList;
  void** pptr;
  const void** ppattern;
  std::size_t* ppattern_size;
  std::size_t* psize;
  const void** ppNext;
  ze_event_handle_t* phSignalEvent;
};

struct InstantiateGraph {
  Graph* phGraph;
  const void** ppNext;
  Graph** pphExecutableGraph;
};

struct LaunchWithArguments {
  ze_command_list_handle_t* phCommandList;
  ze_kernel_handle_t* phKernel;
  const ze_group_count_t* pgroupCounts;
  const std::array<std::uint32_t, 3>* pgroupSizes;
  void*** ppArguments;
  const void** ppNext;
  ze_event_handle_t* phSignalEvent;
  std::uint32_t* pnumWaitEvents;
  ze_event_handle_t** pphWaitEvents;
};

struct LaunchWithParameters {
  ze_command_list_handle_t* phCommandList;
  ze_kernel_handle_t* phKernel;
  const ze_group_count_t** ppGroupCounts;
  const void** ppNext;
  ze_event_handle_t* phSignalEvent;
  std::uint32_t* pnumWaitEvents;
  ze_event_handle_t** pphWaitEvents;
};

struct NextCommandId {
  ze_command_list_handle_t* phCommandList;
  const void** pdesc;
  std::uint64_t** ppCommandId;
};

struct NextCommandIdWithKernels {
  ze_command_list_handle_t* phCommandList;
  const void** pdesc;
  std::uint32_t* pnumKernels;
  ze_kernel_handle_t** pphKernels;
  std::uint64_t** ppCommandId;
};

struct PoolFlags {
  ze_event_pool_handle_t* phEventPool;
  ze_event_pool_flags_t** ppFlags;
};

struct QueryEvent {
  ze_event_handle_t* phEvent;
};

struct SynchronizeList {
  ze_command_list_handle_t* phCommandList;
};

struct UpdateKernels {
  ze_command_list_handle_t* phCommandList;
  std::uint32_t* pnumKernels;
  std::uint64_t** ppCommandId;
  ze_kernel_handle_t** pphKernels;
};

struct UpdateSignal {
  ze_command_list_handle_t* phCommandList;
  std::uint64_t* pcommandId;
  ze_event_handle_t* phSignalEvent;
};

}  // namespace oclze::ze_tracer::newer
