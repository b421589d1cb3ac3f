// known_work.spv is made from this file by scripts/update-spirv.

kernel void scale(global uint* values, uint factor) { values[get_global_id(0)] *= factor; }

// Each step needs the one before, so the time grows with their number.
kernel void spin(global uint* values, uint steps) {
  uint value = values[0];
  for (uint step = 0; step < steps; ++step) value = (value ^ value >> 7) * 1664525 + step;
  values[0] = value;
}
