#pragma once

#include <deque>
#include <utility>
#include <vector>

#include "models/coherence/summary.h"

namespace fenceline::coherence {

/// Spots of a line, as bits.
using SpotSet = std::uint64_t;

/// 1 or 0. What a snoop finds is too hard to predict, so it is counted with arithmetic and not with branches.
constexpr std::uint64_t one_if(bool condition) { return static_cast<std::uint64_t>(condition); }

/// The history of each line that cores fight over: who lost it, and what was written while they were without it.
class Contention {
 public:
  class History {
   public:
    struct Party {
      SpotSet read = 0;
      SpotSet written = 0;
      SpotSet missed = 0;       ///< written by others since it lost its copy
      std::uint32_t place = 0;  ///< where its RecentLines had the line then
    };

    /// Takes what a core has done to its copy since the last call; `news` are the writes that no peer has seen.
    void add_uses(int core, const Party& uses, SpotSet news) {
      for (Party& each : parties_) each.missed |= news;
      Party& own = party(core);
      own.read |= uses.read;
      own.written |= uses.written;
      own.missed = 0;
      own.place = uses.place;
    }
    void snooped(int core, bool is_lost, bool is_updated) {
      lost_ |= CoreSet{is_lost} << core;
      invalidations_ += one_if(is_lost);
      updates_ += one_if(is_updated);
    }
    bool has_lost(int core) const { return (lost_ & core_bit(core)) != 0; }
    /// For a core that has lost its copy and now misses: whether another has written that spot since, and its place.
    std::pair<bool, std::uint32_t> regain(int core, Spot spot) {
      lost_ &= ~core_bit(core);
      const Party& own = party(core);
      const bool is_true = ((own.missed >> spot) & 1) != 0;
      true_misses_ += one_if(is_true);
      false_misses_ += one_if(!is_true);
      return {is_true, own.place};
    }

   private:
    friend Contention;

    bool has_member(int core) const { return (members_ & core_bit(core)) != 0; }
    Party& party(int core) { return parties_[std::popcount(members_ & (core_bit(core) - 1))]; }
    std::uint64_t severity() const { return invalidations_ + updates_; }

    Line line_{};
    CoreSet members_ = 0;
    CoreSet lost_ = 0;
    std::vector<Party> parties_;  ///< one for each member
    std::uint64_t invalidations_ = 0;
    std::uint64_t updates_ = 0;
    std::uint64_t true_misses_ = 0;
    std::uint64_t false_misses_ = 0;
  };

  /// The line's history, with this core as a party to it; null when there is no room for that.
  History* join(Line line, int core);
  /// The same, but null too for a line that has no history yet.
  History* find(Line line, int core) {
    History* const* const place = places_.find(line);
    if (place == nullptr) return nullptr;
    return (*place)->has_member(core) ? *place : join(line, core);
  }

  std::vector<ContendedLine> worst(std::size_t most);

 private:
  std::deque<History> histories_;
  LineMap<History*> places_;
  std::size_t bytes_ = 0;
};

}  // namespace fenceline::coherence
