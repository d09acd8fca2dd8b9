#pragma once

#include "models/isa/program.h"
#include "models/ordering/window.h"

namespace fenceline::ordering {

/// The outcome of a run that has come to rest or to a cycle. `window(thread)` gives a Window and `memory(location)` a
/// Value. `working` are the threads, as bits, that do more in the cycle than wait for monitors or threads.
template <class WindowOf, class MemoryAt>
isa::Outcome outcome_of(const isa::Program& program, WindowOf window, MemoryAt memory, std::uint64_t working) {
  isa::Outcome outcome;
  int worst = 0;
  for (int thread = 0; thread < static_cast<int>(program.threads.size()); ++thread) {
    const isa::Ending ending =
        window(thread).ending().value_or(working == 0 ? isa::Ending::Deadlock : isa::Ending::Stale);
    if (ending == isa::Ending::Finished) continue;
    // A thread that only waits for one that spins is not to blame.
    const int rank = ending == isa::Ending::Error                                                                  ? 3
                     : ending == isa::Ending::Stale && (window(thread).ending() || ((working >> thread) & 1) != 0) ? 2
                                                                                                                   : 1;
    if (rank <= worst) continue;
    worst = rank;
    outcome = {ending, {}, thread, window(thread).retired_pc()};
  }
  outcome.values.reserve(program.observations.size());
  for (const isa::Observation& seen : program.observations) {
    if (seen.any) {
      outcome.values.push_back(0);
    } else if (seen.thread < 0) {
      outcome.values.push_back(memory(seen.index));
    } else {
      outcome.values.push_back(window(seen.thread).register_value(static_cast<isa::Register>(seen.index)));
    }
  }
  return outcome;
}

}  // namespace fenceline::ordering
