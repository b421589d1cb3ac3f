// sycl_client [graph|profiling]: uses SYCL as libraries do, and prints how often it launched each
// kernel. No kernel reads a work-item's id, since Intel's compiler 22.43 dies of SYCL's way to do
// that.

#include <cstdio>
#include <string>
#include <sycl/sycl.hpp>

class Dropped;
class Awaited;
class Specialised;
class Halved;
class Replayed;

namespace {

constexpr sycl::specialization_id<int> step{1};

void use_queue(sycl::queue& queue, int* sum) {
  for (int i = 0; i < 10; ++i) {
    queue.parallel_for<Dropped>(sycl::nd_range<1>(256, 64), [=](sycl::nd_item<1>) { sum[1] = 1; });
  }
  sycl::event last;
  for (int i = 0; i < 5; ++i) last = queue.single_task<Awaited>(last, [=] { *sum += 1; });
  last.wait();
  for (const int value : {10, 100}) {
    const auto add_value = [&](sycl::handler& commands) {
      commands.set_specialization_constant<step>(value);
      commands.single_task<Specialised>([=](sycl::kernel_handler constants) {
        *sum += constants.get_specialization_constant<step>();
      });
    };
    queue.submit(add_value).wait();
  }
  queue.wait();
}

/// The runtime links this kernel with its library for bfloat16.
void use_bfloat16(sycl::queue& queue) {
  auto* values = sycl::malloc_device<sycl::ext::oneapi::bfloat16>(2, queue);
  queue.single_task<Halved>([=] { values[0] = static_cast<float>(values[1]) / 2; }).wait();
  sycl::free(values, queue);
}

void replay_graph(sycl::queue& queue, int* sum) {
  sycl::ext::oneapi::experimental::command_graph graph(queue.get_context(), queue.get_device());
  graph.begin_recording(queue);
  for (int i = 0; i < 3; ++i) queue.single_task<Replayed>([=] { *sum += 1000; });
  graph.end_recording();
  const auto executable = graph.finalize();
  for (int i = 0; i < 100; ++i) queue.ext_oneapi_graph(executable).wait();
  std::puts("launched Replayed 300");
}

}  // namespace

int main(int argc, char** argv) try {
  namespace property = sycl::property::queue;
  sycl::queue in_order(property::in_order{});
  int* sum = sycl::malloc_shared<int>(2, in_order);
  *sum = 0;
  use_queue(in_order, sum);
  // A simulated GPU has no clock for Level Zero to read, so SYCL cannot profile there.
  const std::string mode = argc > 1 ? argv[1] : "";
  using Properties = sycl::property_list;
  const auto use_new_queue = [&](const Properties& properties) {
    sycl::queue queue(in_order.get_context(), in_order.get_device(), properties);
    use_queue(queue, sum);
  };
  const bool profiles = mode == "profiling";
  use_new_queue({});
  use_new_queue(profiles ? Properties{property::enable_profiling{}} : Properties{});
  use_new_queue(profiles ? Properties{property::in_order{}, property::enable_profiling{}}
                         : Properties{property::in_order{}});
  use_bfloat16(in_order);
  std::puts("launched Dropped 40\nlaunched Awaited 20\nlaunched Specialised 8\nlaunched Halved 1");
  if (mode == "graph") replay_graph(in_order, sum);
  std::printf("sum %d\n", *sum);
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
