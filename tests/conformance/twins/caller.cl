// caller.spv is made from this file by scripts/update-spirv.

int twice(int value);

kernel void double_each(global int* values) {
  values[get_global_id(0)] = twice(values[get_global_id(0)]);
}
