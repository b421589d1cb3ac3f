// Each step needs the one before, and none touches memory.
#ifdef LANES
__attribute__((intel_reqd_sub_group_size(LANES)))
#endif
kernel void probe(global float* never_written, uint work OCLZE_THREADS_PARAMETER) {
  OCLZE_THREAD_BEGIN();
  float value = (float)get_local_id(0);
  for (uint step = 0; step < work; ++step) value = value * 0.999f + 1.0f;
  if (value < 0) *never_written = value;
  OCLZE_THREAD_END();
}
