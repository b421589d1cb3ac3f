#include "layers/common/fifo.hpp"

#include <deque>

#include "support/property.hpp"

namespace oclze::test {
namespace {

TEST(Fifo, BehavesLikeADeque) {
  EXPECT_PROPERTY([](const std::vector<std::uint8_t>& steps) {
    recorder::Fifo<int> fifo;
    std::deque<int> model;
    const auto pop = [&] {
      RC_ASSERT(fifo.pop_front() == model.front());
      model.pop_front();
    };
    int next = 0;
    for (const std::uint8_t step : steps) {
      if (step % 6 == 0) {
        std::vector batch{next + 1, next + 2};
        model.insert(model.end(), batch.begin(), batch.end());
        fifo.append(batch);
        RC_ASSERT(batch.empty());
      } else if (step % 6 == 1) {
        fifo.push_back(int{model.emplace_back(next)});
      } else if (step % 6 == 2) {
        fifo.push_front(int{model.emplace_front(next)});
      } else if (!model.empty()) {
        pop();
      }
      next += 3;
      RC_ASSERT(fifo.size() == model.size());
    }
    while (!model.empty()) pop();
  });
}

}  // namespace
}  // namespace oclze::test
