// kernels.spv is made from this file by scripts/update-spirv.

int __attribute__((overloadable)) __spirv_SpecConstant(int id, int fallback);

kernel void scale(global int* values, int factor) { values[get_global_id(0)] *= factor; }

kernel void add_constant(global int* values) {
  values[get_global_id(0)] += __spirv_SpecConstant(7, 100);
}

kernel void reverse(global int* values) {
  local int staged[64];
  staged[get_local_id(0)] = values[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  values[get_global_id(0)] = staged[get_local_size(0) - 1 - get_local_id(0)];
}
