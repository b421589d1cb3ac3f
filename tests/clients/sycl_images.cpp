// Two kernels, for the files that the SYCL compiler makes of them. It is never run.
#include <sycl/sycl.hpp>

// NOLINTNEXTLINE(bugprone-exception-escape)
int main() {
  sycl::queue queue;
  int* values = sycl::malloc_device<int>(2, queue);
  queue.single_task<class Bump>([=] { values[0]++; });
  queue.single_task<class Halve>([=] { values[1] /= 2; });
}
