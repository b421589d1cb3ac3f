// OpenCL C: records when each hardware thread of a kernel started and ended, and where it ran.
//
//   kernel void scale(global float* values OCLZE_THREADS_PARAMETER) {
//     OCLZE_THREAD_BEGIN();
//     values[get_global_id(0)] *= 2;
//     OCLZE_THREAD_END();
//   }
//
// Build with the options that oclze::thread_marks_for gives. Without them, all the macros are
// empty. Every work-item must reach the first mark. A function that holds a mark needs the
// parameter too, and its callers pass OCLZE_THREADS_ARGUMENT.

#ifndef OCLZE_THREAD_MARKS_H
#define OCLZE_THREAD_MARKS_H

// The values of OCLZE_THREADS.
#define OCLZE_INTEL_GPU 1
#define OCLZE_NVIDIA_GPU 2
#define OCLZE_INTEL_CPU 3
#define OCLZE_POCL_X86 4

#if !defined(OCLZE_THREADS) || OCLZE_THREADS == 0

#define OCLZE_THREADS_PARAMETER
#define OCLZE_THREADS_ARGUMENT
#define OCLZE_THREAD_BEGIN()
#define OCLZE_THREAD_END()

#else

// Where the parameter is forgotten, clang takes a name close to a function's for that, and crashes.
#define OCLZE_THREADS_PARAMETER , global OclzeThreadBuffer* oclze_marks_parameter
#define OCLZE_THREADS_ARGUMENT , oclze_marks_parameter
#define OCLZE_THREAD_BEGIN() oclze_thread_begin(oclze_marks_parameter)
#define OCLZE_THREAD_END() oclze_thread_end(oclze_marks_parameter)

#define OCLZE_INLINE static inline __attribute__((always_inline))

// src/threads/buffer.hpp has the same two structures.
typedef struct {
  ulong start;
  ulong end;
  uint group;
  uint thread;
  uint unit;
  ushort slot;
  ushort has_begun;
} OclzeThreadRecord;

// The records follow it.
typedef struct {
  uint magic;
  uint capacity;
  uint overflow;
  uint unused[5];
} OclzeThreadBuffer;

OCLZE_INLINE uint oclze_item(void) {
  return (uint)((get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) +
                get_local_id(0));
}

OCLZE_INLINE uint oclze_items(void) {
  return (uint)(get_local_size(0) * get_local_size(1) * get_local_size(2));
}

OCLZE_INLINE ulong oclze_group(void) {
  return ((ulong)get_group_id(2) * get_num_groups(1) + get_group_id(1)) * get_num_groups(0) +
         get_group_id(0);
}

#if OCLZE_THREADS == OCLZE_INTEL_GPU

// The compiler has these, but declares them nowhere. They read the registers tm0 and sr0.
ulong __attribute__((overloadable)) intel_get_cycle_counter(void);
uint __attribute__((overloadable)) intel_get_slice_id(void);
uint __attribute__((overloadable)) intel_get_dual_subslice_id(void);
uint __attribute__((overloadable)) intel_get_subslice_id(void);
uint __attribute__((overloadable)) intel_get_eu_id(void);
uint __attribute__((overloadable)) intel_get_eu_thread_id(void);

OCLZE_INLINE ulong oclze_clock(void) { return intel_get_cycle_counter(); }
OCLZE_INLINE uint oclze_unit(void) {
  return intel_get_slice_id() << 24 | intel_get_dual_subslice_id() << 16 |
         intel_get_subslice_id() << 8 | intel_get_eu_id();
}
OCLZE_INLINE uint oclze_slot(void) { return intel_get_eu_thread_id(); }
OCLZE_INLINE uint oclze_thread(void) { return get_sub_group_id(); }
#if __OPENCL_C_VERSION__ >= 200
// A group at the edge of the launch may be smaller than the others.
OCLZE_INLINE uint oclze_threads_a_group(void) { return get_enqueued_num_sub_groups(); }
#else
OCLZE_INLINE uint oclze_threads_a_group(void) { return get_num_sub_groups(); }
#endif
OCLZE_INLINE bool oclze_marks_begin(void) { return get_sub_group_local_id() == 0; }
// Every lane stores the same time, so that some may have returned.
OCLZE_INLINE bool oclze_marks_end(void) { return true; }

#elif OCLZE_THREADS == OCLZE_NVIDIA_GPU

// Unlike %clock64, this one is the same on every SM, and counts nanoseconds.
OCLZE_INLINE ulong oclze_clock(void) {
  ulong ns;
  __asm__ volatile("mov.u64 %0, %%globaltimer;" : "=l"(ns) : : "memory");
  return ns;
}
OCLZE_INLINE uint oclze_unit(void) {
  uint sm;
  __asm__ volatile("mov.u32 %0, %%smid;" : "=r"(sm));
  return sm;
}
OCLZE_INLINE uint oclze_slot(void) {
  uint warp;
  __asm__ volatile("mov.u32 %0, %%warpid;" : "=r"(warp));
  return warp;
}
OCLZE_INLINE uint oclze_thread(void) { return oclze_item() / 32; }
OCLZE_INLINE uint oclze_threads_a_group(void) { return (oclze_items() + 31) / 32; }
OCLZE_INLINE bool oclze_marks_begin(void) { return oclze_item() % 32 == 0; }
// Lanes that have diverged need not meet again, so each stores its time, and the last one's stays.
OCLZE_INLINE bool oclze_marks_end(void) { return true; }

#elif OCLZE_THREADS == OCLZE_INTEL_CPU || OCLZE_THREADS == OCLZE_POCL_X86

#if OCLZE_THREADS == OCLZE_INTEL_CPU
int sched_getcpu(void);
OCLZE_INLINE ulong oclze_clock(void) { return clock_read_device(); }
OCLZE_INLINE uint oclze_unit(void) { return (uint)sched_getcpu(); }
#else
OCLZE_INLINE ulong oclze_clock(void) { return __builtin_readcyclecounter(); }
// Linux keeps the core's number in the low bits of this register.
OCLZE_INLINE uint oclze_unit(void) {
  uint auxiliary;
  __builtin_ia32_rdtscp(&auxiliary);
  return auxiliary & 0xFFF;
}
#endif

// One core runs a group's items, from the first to the last.
OCLZE_INLINE uint oclze_slot(void) { return 0; }
OCLZE_INLINE uint oclze_thread(void) { return 0; }
OCLZE_INLINE uint oclze_threads_a_group(void) { return 1; }
OCLZE_INLINE bool oclze_marks_begin(void) { return oclze_item() == 0; }
OCLZE_INLINE bool oclze_marks_end(void) { return oclze_item() == oclze_items() - 1; }

#else
#error "OCLZE_THREADS names no device; take it from oclze::thread_marks_for"
#endif

// A thread's place in the buffer follows from its ids, so the marks need no atomic operation, and
// keep nothing in registers between them.
OCLZE_INLINE ulong oclze_dispatch_index(void) {
  return oclze_group() * oclze_threads_a_group() + oclze_thread();
}

OCLZE_INLINE global OclzeThreadRecord* oclze_record(global OclzeThreadBuffer* buffer) {
  return (global OclzeThreadRecord*)(buffer + 1) + oclze_dispatch_index();
}

OCLZE_INLINE void oclze_thread_begin(global OclzeThreadBuffer* buffer) {
  if (!oclze_marks_begin()) return;
  const ulong start = oclze_clock();
  if (oclze_dispatch_index() >= buffer->capacity) {
    atomic_inc(&buffer->overflow);
    return;
  }
  global OclzeThreadRecord* record = oclze_record(buffer);
  record->start = start;
  record->group = (uint)oclze_group();
  record->thread = oclze_thread();
  record->unit = oclze_unit();
  record->slot = (ushort)oclze_slot();
  record->has_begun = 1;
}

OCLZE_INLINE void oclze_thread_end(global OclzeThreadBuffer* buffer) {
  if (!oclze_marks_end()) return;
  const ulong end = oclze_clock();
  if (oclze_dispatch_index() < buffer->capacity) oclze_record(buffer)->end = end;
}

#endif
#endif
