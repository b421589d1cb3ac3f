"""A pyopencl program whose two steps are named ranges."""

import numpy
import pyopencl
import pyopencl.array

import oclze

SOURCE = """
kernel void square(global float* v) { v[get_global_id(0)] *= v[get_global_id(0)]; }
kernel void shift(global float* v, float by) { v[get_global_id(0)] += by; }
"""

queue = pyopencl.CommandQueue(pyopencl.create_some_context(interactive=False))
program = pyopencl.Program(queue.context, SOURCE).build()
square, shift = program.square, program.shift
values = pyopencl.array.to_device(queue, numpy.arange(1 << 20, dtype=numpy.float32))

with oclze.range("prepare"):
    square(queue, values.shape, None, values.data)
for _ in range(10):
    with oclze.range("step"):
        shift(queue, values.shape, None, values.data, numpy.float32(1))
print(values.get()[:4])
