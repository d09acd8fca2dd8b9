#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "sim/explore/thread_space.h"

namespace fenceline::explore {

struct Edge {
  std::uint32_t from = 0;
  std::uint32_t to = 0;
  std::uint32_t move = 0;
};

/// A part of the state graph in which a fair run can stay for ever.
struct FairComponent {
  std::vector<Edge> edges;    ///< those within it, by `from`
  std::uint64_t running = 0;  ///< the threads that have not ended, as bits
  std::uint64_t working = 0;  ///< those that do more than wait for monitors or threads
};

/// The strongly connected components in which each running thread performs its oldest access. `edges` is sorted by
/// `from` and holds no unfair move; `running(state)` gives threads as bits.
std::vector<FairComponent> fair_components(const std::vector<Edge>& edges, std::uint32_t states,
                                           const ThreadSpace& space,
                                           const std::function<std::uint64_t(std::uint32_t)>& running);

/// A short fair cycle from the component's first state back to it.
std::vector<Edge> fair_cycle(const FairComponent& component, const ThreadSpace& space);

}  // namespace fenceline::explore
