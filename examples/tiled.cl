// Each work-item computes a tile of ROWS by 8 elements of a matrix product, and keeps their sums in
// registers. A larger tile loads less, until the sums no longer fit.
#ifndef ROWS
#define ROWS 8
#endif

__attribute__((intel_reqd_sub_group_size(16)))
kernel void tiled(global float8* c, global const float* a, global const float8* b, int n) {
  const int column = get_global_id(0);
  const int row = get_global_id(1) * ROWS;
  float8 sums[ROWS] = {0};
  for (int k = 0; k < n; ++k) {
    const float8 right = b[k * n / 8 + column];
#pragma unroll
    for (int i = 0; i < ROWS; ++i)
      sums[i] += a[(row + i) * n + k] * right;
  }
#pragma unroll
  for (int i = 0; i < ROWS; ++i) c[(row + i) * n / 8 + column] = sums[i];
}
