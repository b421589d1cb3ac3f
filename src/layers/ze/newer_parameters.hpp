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

struct FillWithParameters {
  ze_command_list_handle_t* phCommandList;
  void** pptr;
  const void** ppattern;
  std::size_t* ppattern_size;
  std::size_t* psize;
  const void** ppNext;
  ze_event_handle_t* phSignalEvent;
};

struct LaunchWithArguments {
  ze_command_list_handle_t* phCommandList;
  ze_kernel_handle_t* phKernel;
  const ze_group_count_t* pgroupCounts;
  const std::array<std::uint32_t, 3>* pgroupSizes;
  void*** ppArguments;
  const void** ppNext;
  ze_event_handle_t* phSignalEvent;
};

struct LaunchWithParameters {
  ze_command_list_handle_t* phCommandList;
  ze_kernel_handle_t* phKernel;
  const ze_group_count_t** ppGroupCounts;
  const void** ppNext;
  ze_event_handle_t* phSignalEvent;
};

struct SynchronizeList {
  ze_command_list_handle_t* phCommandList;
};

}  // namespace oclze::ze_tracer::newer
