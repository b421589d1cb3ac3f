// The kernel of matmul.cl, with its sum in a register.
kernel void matmul(global float* c, global const float* a, global const float* b, int n) {
  const int column = get_global_id(0);
  const int row = get_global_id(1);
  float sum = 0;
  for (int k = 0; k < n; ++k) sum += a[row * n + k] * b[k * n + column];
  c[row * n + column] = sum;
}
