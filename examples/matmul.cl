// Multiplies two square matrices. It adds into memory at each step, which is slow.
kernel void matmul(global float* c, global const float* a, global const float* b, int n) {
  const int column = get_global_id(0);
  const int row = get_global_id(1);
  c[row * n + column] = 0;
  for (int k = 0; k < n; ++k) c[row * n + column] += a[row * n + k] * b[k * n + column];
}
