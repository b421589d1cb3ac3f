// callee.spv is made from this file by scripts/update-spirv.

int twice(int value) { return 2 * value; }
