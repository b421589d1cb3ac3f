// Two SYCL kernels, for `oclze inspect` to find in the files that icpx makes of them.
#include <sycl/sycl.hpp>

// NOLINTNEXTLINE(bugprone-exception-escape)
int main() {
  sycl::queue queue;
  int* values = sycl::malloc_device<int>(2, queue);
  queue.single_task<class Bump>([=] { values[0]++; });
  queue.single_task<class Halve>([=] { values[1] /= 2; });
  queue.wait();
}
