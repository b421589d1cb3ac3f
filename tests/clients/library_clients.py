"""library_clients.py NAME: runs a small job on the OpenCL library of that name, and prints its result."""

import ctypes
import sys

import numpy


def pyopencl():
    import pyopencl
    import pyopencl.array

    queue = pyopencl.CommandQueue(pyopencl.create_some_context(interactive=False))
    values = pyopencl.array.arange(queue, 1000, dtype=numpy.int32)
    for _ in range(5):
        values = values * 2 + 1
    print("sum", pyopencl.array.sum(values).get())


def opencv():
    import cv2

    frame = numpy.random.RandomState(1).randint(0, 255, (90, 160, 3), dtype=numpy.uint8)
    for _ in range(3):
        grey = cv2.cvtColor(cv2.UMat(frame), cv2.COLOR_BGR2GRAY)
        result = cv2.add(grey, cv2.absdiff(grey, cv2.GaussianBlur(grey, (3, 3), 0))).get()
    print("sum", result.sum())


def clblast():
    import pyopencl
    import pyopencl.array

    library = ctypes.CDLL("libclblast.so.1")
    queue = pyopencl.CommandQueue(pyopencl.create_some_context(interactive=False))
    x, y = (pyopencl.array.to_device(queue, numpy.ones(1000, numpy.float32)) for _ in "xy")
    size, handle = ctypes.c_size_t, ctypes.c_void_p

    def vector(array):
        return handle(array.data.int_ptr), size(0), size(1)

    on_queue = ctypes.byref(handle(queue.int_ptr)), None
    for _ in range(4):
        assert library.CLBlastSaxpy(size(1000), ctypes.c_float(2), *vector(x), *vector(y), *on_queue) == 0
    assert library.CLBlastSdot(size(1000), *vector(x)[:2], *vector(y), *vector(y), *on_queue) == 0
    print("dot", x.get()[0])


def clblast_gemm():
    """Multiplies two matrices. The first try has CLBlast's parameters, and the second too large tiles."""
    import pyopencl

    library = ctypes.CDLL("libclblast.so.1")
    context = pyopencl.create_some_context(interactive=False)
    queue = pyopencl.CommandQueue(context)
    size, handle, order = ctypes.c_size_t, ctypes.c_void_p, 1024
    buffers = [pyopencl.Buffer(context, pyopencl.mem_flags.READ_WRITE, order * order * 4) for _ in "abc"]
    a, b, c = ((handle(buffer.int_ptr), size(0), size(order)) for buffer in buffers)
    row_major, as_it_is, single, one = 101, 111, 32, ctypes.c_float(1)
    on_queue = ctypes.byref(handle(queue.int_ptr)), None
    arguments = row_major, as_it_is, as_it_is, *[size(order)] * 3, one, *a, *b, one, *c, *on_queue
    assert library.CLBlastSgemm(*arguments) == 0

    large = dict(MWG=128, NWG=64, KWG=8, MDIMC=8, NDIMC=8, MDIMA=8, NDIMB=8, KWI=1, VWM=4, VWN=4, KREG=1)
    large |= dict.fromkeys(["STRM", "STRN", "SA", "SB", "GEMMK"], 0)
    names = (ctypes.c_char_p * len(large))(*(name.encode() for name in large))
    values = (size * len(large))(*large.values())
    device = handle(queue.device.int_ptr)
    assert library.CLBlastOverrideParameters(device, b"Xgemm", single, size(len(large)), names, values) == 0
    assert library.CLBlastSgemm(*arguments) == 0
    queue.finish()


def onednn():
    """Multiplies two matrices 7 times, through the C API of oneDNN 2."""
    library = ctypes.CDLL("libdnnl.so.2")
    gpu, in_order, f32, row_major, allocate = 2, 1, 3, 3, ctypes.c_void_p(-1)

    def create(function, *arguments):
        made = ctypes.c_void_p()
        assert function(ctypes.byref(made), *arguments) == 0, function
        return made

    def describe(function, *arguments):
        description = ctypes.create_string_buffer(1 << 16)
        assert function(description, *arguments) == 0, function
        return description

    class Argument(ctypes.Structure):
        _fields_ = [("role", ctypes.c_int), ("memory", ctypes.c_void_p)]

    engine = create(library.dnnl_engine_create, gpu, ctypes.c_size_t(0))
    stream = create(library.dnnl_stream_create, engine, in_order)
    matrix = describe(library.dnnl_memory_desc_init_by_tag, 2, (ctypes.c_int64 * 12)(64, 64), f32, row_major)
    product = describe(library.dnnl_matmul_desc_init, matrix, matrix, None, matrix)
    choice = create(library.dnnl_primitive_desc_create, product, None, engine, None)
    primitive = create(library.dnnl_primitive_create, choice)
    source, weights, destination = 1, 33, 17
    arguments = [
        Argument(role, create(library.dnnl_memory_create, matrix, engine, allocate))
        for role in (source, weights, destination)
    ]
    for _ in range(7):
        assert library.dnnl_primitive_execute(primitive, stream, 3, (Argument * 3)(*arguments)) == 0
    assert library.dnnl_stream_wait(stream) == 0
    print("multiplied 7")


if __name__ == "__main__":
    globals()[sys.argv[1]]()
