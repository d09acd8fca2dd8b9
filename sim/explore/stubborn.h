#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "sim/explore/move.h"

namespace fenceline::explore {

/// What the reduction needs to know of a Move.
struct Conflicts {
  std::uint32_t thread = 0;
  bool is_risky = false;
  isa::LocationSet reads = 0;
  isa::LocationSet writes = 0;
  isa::LocationSet leads_to_reads = 0;
  isa::LocationSet leads_to_writes = 0;
};

/// Finds small stubborn sets of a state's moves: nothing that can happen without one of them conflicts with any of
/// them, so every run from the state can be reordered to start with one.
class StubbornSets {
 public:
  /// Positions in `moves`, valid until the next call.
  std::span<const std::uint32_t> smallest(std::span<const Conflicts> moves) {
    best_.clear();
    seed_of_.assign(moves.size(), kNone);
    for (std::uint32_t seed = 0; seed < moves.size() && best_.size() != 1; ++seed) {
      if (grow(moves, seed)) std::swap(best_, set_);
    }
    return best_;
  }

 private:
  static bool needs(const Conflicts& move, const Conflicts& other) {
    if (other.thread == move.thread) return move.is_risky;
    return (((move.reads | move.writes) & other.leads_to_writes) | (move.writes & other.leads_to_reads)) != 0;
  }

  /// Returns false if the seed's set is no better than the best.
  bool grow(std::span<const Conflicts> moves, std::uint32_t seed) {
    set_.assign(1, seed);
    seed_of_[seed] = seed;
    for (std::size_t done = 0; done < set_.size(); ++done) {
      const Conflicts& move = moves[set_[done]];
      for (std::uint32_t other = 0; other < moves.size(); ++other) {
        if (!needs(move, moves[other]) || seed_of_[other] == seed) continue;
        // A set that takes in an earlier seed holds all of that seed's set.
        if (other < seed || set_.size() + 1 == best_.size()) return false;
        seed_of_[other] = seed;
        set_.push_back(other);
      }
    }
    return true;
  }

  std::vector<std::uint32_t> best_;
  std::vector<std::uint32_t> set_;
  std::vector<std::uint32_t> seed_of_;  ///< by move: the last seed whose set took it in
};

}  // namespace fenceline::explore
