#include <deep/outer.h>
#define NAMED "named.h"
#include NAMED
kernel void k(global int* a, int b) { a[get_global_id(0)] += TWICE(b) + ONE + MORE; }