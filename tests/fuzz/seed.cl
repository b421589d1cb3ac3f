// Its binary has line tables, a loop, and relocations for the call.
int elsewhere(int value);

kernel void k(global int* values, int count) {
  for (int i = 0; i < count; ++i) values[i] = elsewhere(values[i]);
}
