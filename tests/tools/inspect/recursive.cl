// A function that calls itself, and keeps LIVE values an item.

float descend(global float* p, int depth) {
  float live[LIVE];
#pragma unroll
  for (int i = 0; i < LIVE; ++i) live[i] = p[i * depth + get_global_id(0)];
  for (int k = 0; k < depth; ++k) {
#pragma unroll
    for (int i = 0; i < LIVE; ++i) live[i] = live[i] * live[(i + 1) % LIVE] + p[k];
  }
  float sum = 0;
#pragma unroll
  for (int i = 0; i < LIVE; ++i) sum += live[i];
  return depth > 0 ? cos(descend(p + (int)sum, depth - 1)) : sum;
}

__attribute__((intel_reqd_sub_group_size(16))) kernel void caller(global float* p, int depth) {
  p[get_global_id(0)] = descend(p, depth);
}
