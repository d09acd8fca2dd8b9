#pragma once

#include <bit>
#include <cstdint>
#include <utility>

#include "models/coherence/line_map.h"

namespace fenceline::coherence {

inline constexpr int kMaxCores = 64;

/// Cores, as bits.
using CoreSet = std::uint64_t;
constexpr CoreSet core_bit(int core) { return CoreSet{1} << core; }

template <class Visit>
void for_each_core(CoreSet cores, Visit visit) {
  for (; cores != 0; cores &= cores - 1) visit(std::countr_zero(cores));
}

/// Which caches hold each line. It changes no result, and spares the simulator asking those that do not.
class Sharers {
 public:
  /// Calls `snoop(core)`, which returns whether that core keeps its copy, for every holder but the one that asks.
  template <class Snoop>
  void ask(Line line, int asker, Snoop snoop) {
    CoreSet& holders = holders_[line];
    for_each_core(std::exchange(holders, core_bit(asker)) & ~core_bit(asker),
                  [&](int core) { holders |= CoreSet{snoop(core)} << core; });
  }
  void add(Line line, int core) { holders_[line] |= core_bit(core); }
  void remove(Line line, int core) {
    if ((holders_[line] &= ~core_bit(core)) == 0) holders_.erase(line);
  }

 private:
  LineMap<CoreSet> holders_;
};

}  // namespace fenceline::coherence
