#pragma once

#include <cstdint>
#include <vector>

#include "models/ordering/witness.h"
#include "sim/explore/fair_cycles.h"
#include "sim/explore/footprints.h"
#include "sim/explore/interner.h"
#include "sim/explore/memory_map.h"
#include "sim/explore/stubborn.h"
#include "sim/explore/thread_space.h"

namespace fenceline::explore {

/// The states of the whole machine that have been reached. One is a word for each thread, its number in the
/// ThreadSpace, and then a word for each location that can be written.
class StateGraph {
 public:
  StateGraph(const Footprints& footprints, const ordering::Model& model, int repeats, Piles piles, bool reduce);

  /// Adds the successors of a state. Returns false if it has none because every thread has ended.
  bool expand(std::uint32_t state);

  std::uint32_t size() const { return states_.size(); }
  std::size_t bytes() const;
  const ThreadSpace& space() const { return space_; }
  /// Whether moves were missing from some expanded state, for a limit of the look ahead.
  bool is_cut() const { return is_cut_; }

  isa::Outcome outcome_at(std::uint32_t state, std::uint64_t working) const;
  /// Valid while states have been expanded in order.
  std::vector<FairComponent> fair_components() const;
  /// The path by which the state was first reached, and then a cycle from it if one is given.
  ordering::Witness witness(std::uint32_t state, const std::vector<Edge>& cycle);

 private:
  ValueId read(Words state, isa::LocationId location) const {
    return words_[location] == kNone ? constants_[location] : state[words_[location]];
  }
  ThreadSpace::Result result_of(std::uint32_t number, Words state) {
    const Move& move = space_.move(number);
    return space_.follow(number, move.reads_memory() ? read(state, move.location) : 0);
  }
  Conflicts conflicts_of(std::uint32_t number) const;
  /// Strikes the moves that it follows out of `numbers_`, and returns whether they are enough.
  bool follows_stubborn_set(std::uint32_t state);
  // These return where the successors lie, as bits: later than their source, earlier, or at it.
  static constexpr unsigned kOn = 1;
  static constexpr unsigned kBack = 2;
  static constexpr unsigned kNowhere = 4;
  unsigned follow(std::uint32_t from, std::uint32_t number);
  unsigned add_snooped(const Edge& edge, const MemoryMap::Line& line, std::uint32_t thread);
  unsigned add(Edge edge);

  const isa::Program& program_;
  std::uint32_t threads_;
  bool reduce_;
  isa::LocationSet unwritten_;  ///< a write there spoils the search anyway, so it may as well conflict with nothing
  bool has_loops_ = false;
  bool is_cut_ = false;
  bool may_have_cycle_ = false;
  MemoryMap memory_;
  ThreadSpace space_;
  std::vector<std::uint32_t> words_;  ///< by location: its place in a state, if it has one
  std::vector<ValueId> constants_;    ///< by location: its starting value
  std::vector<std::uint64_t> retired_at_start_;
  Interner states_;
  std::vector<Edge> reached_by_;
  std::vector<Edge> edges_;  ///< the fair ones, if the program has loops

  std::vector<std::uint32_t> current_, next_, numbers_, old_line_, snooped_;
  std::vector<Conflicts> conflicts_;
  StubbornSets stubborn_;
};

}  // namespace fenceline::explore
