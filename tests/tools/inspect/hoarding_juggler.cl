// With LIVE=90, this spills beside a private array of 96,000 bytes a thread.
__attribute__((intel_reqd_sub_group_size(16))) kernel void both(global float* values, int rounds) {
  int hoard[1500];
  for (int i = 0; i < 1500; ++i) hoard[i] = values[i];
  hoard[(int)values[get_global_id(0)] % 1500] += 1;
  float sum = hoard[(int)values[1] % 1500];

  float live[LIVE];
#pragma unroll
  for (int i = 0; i < LIVE; ++i) live[i] = values[get_global_id(0) + i * 999];
  for (int round = 0; round < rounds; ++round) {
#pragma unroll
    for (int i = 0; i < LIVE; ++i) live[i] = live[i] * live[(i + 1) % LIVE] + values[round];
  }
#pragma unroll
  for (int i = 0; i < LIVE; ++i) sum += live[i];
  values[get_global_id(0)] = sum;
}
