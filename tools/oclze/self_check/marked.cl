#define OCLZE_THREADS 1
#include <oclze/thread_marks.h>

kernel void marked(global int* values OCLZE_THREADS_PARAMETER) {
  OCLZE_THREAD_BEGIN();
  values[get_global_id(0)] *= 2;
  OCLZE_THREAD_END();
}
