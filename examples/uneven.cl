// Each work-item sums one row of a sparse matrix, and the last group's rows are far longer.
kernel void sum_rows(global float* sums, uint length OCLZE_THREADS_PARAMETER) {
  OCLZE_THREAD_BEGIN();
  const uint row_length = get_group_id(0) == get_num_groups(0) - 1 ? 50 * length : length;
  float sum = 0;
  for (uint i = 0; i < row_length; ++i) sum = sum * 0.5f + (float)(get_global_id(0) + i);
  sums[get_global_id(0)] = sum;
  OCLZE_THREAD_END();
}
