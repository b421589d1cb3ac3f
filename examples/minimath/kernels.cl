// kernels.spv is made from this file by scripts/update-spirv.

#include "tile.cl"

TILED kernel void gemm(uint m, uint n, uint k, global const float* a, global const float* b,
                       global float* c, local float* a_tile, local float* b_tile) {
  const size_t column = get_global_id(0), row = get_global_id(1);
  const size_t x = get_local_id(0), y = get_local_id(1);
  float total = 0;
  for (size_t start = 0; start < k; start += TILE) {
    a_tile[y * TILE + x] = row < m && start + x < k ? a[row * k + start + x] : 0;
    b_tile[y * TILE + x] = column < n && start + y < k ? b[(start + y) * n + column] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (size_t i = 0; i < TILE; ++i) total += a_tile[y * TILE + i] * b_tile[i * TILE + x];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (row < m && column < n) c[row * n + column] = total;
}

// Each group, whose size is a power of two, writes the sum of its share.
IN_ONE_ROW kernel void sum(uint count, global const float* values, global float* sums,
                           local float* shares) {
  const size_t item = get_local_id(0);
  float total = 0;
  for (size_t i = get_global_id(0); i < count; i += get_global_size(0)) total += values[i];
  shares[item] = total;
  for (size_t active = get_local_size(0) / 2; active > 0; active /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item < active) shares[item] += shares[item + active];
  }
  if (item == 0) sums[get_group_id(0)] = shares[0];
}
