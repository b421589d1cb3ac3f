// A kernel for each kind of resource.

kernel void lean(global float* p) { p[get_global_id(0)] *= 2; }

__attribute__((reqd_work_group_size(64, 1, 1))) kernel void tiled(global float* p) {
  local float tile[4096];
  tile[get_local_id(0) * 7] = p[0];
  barrier(CLK_LOCAL_MEM_FENCE);
  p[get_global_id(0)] = tile[(int)p[1]];
}

kernel void hoarder(global float* p) {
  float own[512];
  for (int i = 0; i < 512; ++i) own[i] = p[i];
  own[get_global_id(0)] = 0;
  p[get_global_id(0)] = own[(int)p[1]];
}

#ifndef LIVE
#define LIVE 4
#endif

// It spills when LIVE values an item no longer fit in the registers.
__attribute__((intel_reqd_sub_group_size(32))) kernel void juggler(global float* p, int n) {
  float live[LIVE];
#pragma unroll
  for (int i = 0; i < LIVE; ++i) live[i] = p[i * n + get_global_id(0)];
  for (int k = 0; k < n; ++k) {
#pragma unroll
    for (int i = 0; i < LIVE; ++i) live[i] = live[i] * live[(i + 1) % LIVE] + p[k];
  }
#pragma unroll
  for (int i = 0; i < LIVE; ++i) p[i * n + get_global_id(0)] = live[i];
}
