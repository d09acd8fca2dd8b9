#pragma once

#include <vector>

#include "models/coherence/missing_row.h"
#include "models/coherence/statistics.h"

namespace fenceline::coherence {

/// Caches on a bus with no time: each access ends before the next begins. They hold tags and states; the observer,
/// which has the members of Statistics, may count what they do or move values along with it.
template <class Observer>
class UntimedCaches {
 public:
  UntimedCaches(const Protocol& protocol, const Geometry& geometry, std::uint64_t seed, Observer& observer)
      : protocol_(protocol), geometry_(geometry), seed_(seed), observer_(observer) {}

  int cores() const { return cores_; }
  /// Makes sure that there are this many.
  void add_cores(int cores) {
    for (; cores_ < cores; ++cores_) arrays_.emplace_back().reset(geometry_, seed_ + static_cast<unsigned>(cores_));
    observer_.add_cores(cores);
  }

  void access(int core, Line line, Spot spot, bool writes) {
    CacheArray& array = arrays_[core];
    const Copy copy{core, array.find(line), line};
    const Transition& row = protocol_.on(array.state(copy.frame), writes ? Trigger::Write : Trigger::Read);
    if (row.bus != Trigger::None) [[unlikely]]
      return use_bus(copy, row, spot, writes);
    array.set_state(copy.frame, row.next);
    perform(copy, spot, writes);
  }

  void evict(int core, Line line) {
    if (const auto frame = arrays_[core].find(line); frame != CacheArray::kAbsent) evict_frame(core, frame);
  }
  /// Puts a copy in a cache that has none.
  void preload(int core, Line line, State state) {
    const Copy copy = allocate(core, line);
    sharers_.add(line, core);
    arrays_[core].set_state(copy.frame, state);
    observer_.preloaded(copy, !protocol_.is_writable(state));
  }
  State state_of(int core, Line line) const { return arrays_[core].state(arrays_[core].find(line)); }

 private:
  struct Answer {
    bool is_shared = false;
    bool is_supplied = false;
  };

  [[gnu::always_inline]] void perform(const Copy& copy, Spot spot, bool writes) {
    arrays_[copy.core].touch(copy.frame);
    observer_.accessed(copy, spot, writes);
  }

  [[gnu::noinline, gnu::flatten]] void use_bus(Copy copy, const Transition& row, Spot spot, bool writes) {
    observer_.requested(copy.core, row.bus);
    // An update carries the new value, so its write comes first.
    if (row.bus == Trigger::BusUpd) perform(copy, spot, writes);
    const Answer answer = broadcast(copy, row.bus);
    if (copy.frame == CacheArray::kAbsent) {
      copy = allocate(copy.core, copy.line);
      observer_.filled(copy, spot, writes, answer.is_supplied);
    }
    const State next = answer.is_shared ? row.next_shared : row.next;
    arrays_[copy.core].set_state(copy.frame, next);
    observer_.granted(copy, row.bus, answer.is_shared, protocol_.is_writable(next));
    if (row.again) {
      access(copy.core, copy.line, spot, writes);
    } else if (row.bus != Trigger::BusUpd) {
      perform(copy, spot, writes);
    }
    if (row.write_back) observer_.wrote_through(copy, row.bus);
  }

  Answer broadcast(const Copy& asker, Trigger bus) {
    Answer answer;
    sharers_.ask(asker.line, asker.core, [&](int core) {
      CacheArray& array = arrays_[core];
      const Copy copy{core, array.find(asker.line), asker.line};
      const Transition& row = protocol_.on(array.state(copy.frame), bus);
      if (!row.defined) throw MissingRow(protocol_, array.state(copy.frame), bus);
      observer_.snooped(copy, bus, row, row.supply && !answer.is_supplied);
      answer.is_shared = true;
      answer.is_supplied |= row.supply;
      array.set_state(copy.frame, row.next);
      return row.next != kInvalid;
    });
    return answer;
  }

  Copy allocate(int core, Line line) {
    CacheArray& array = arrays_[core];
    const auto frame = array.victim(line);
    if (array.state(frame) != kInvalid) evict_frame(core, frame);
    array.fill(frame, line);
    return {core, frame, line};
  }

  void evict_frame(int core, CacheArray::Frame frame) {
    CacheArray& array = arrays_[core];
    observer_.evicted({core, frame, array.line(frame)}, protocol_.is_dirty(array.state(frame)));
    sharers_.remove(array.line(frame), core);
    array.set_state(frame, kInvalid);
  }

  const Protocol& protocol_;
  Geometry geometry_;
  std::uint64_t seed_;
  Observer& observer_;
  int cores_ = 0;
  std::vector<CacheArray> arrays_;
  Sharers sharers_;
};

/// Runs a trace in its own order; with a stream for each core, the cores take turns.
Summary run_untimed(Trace& trace, const Protocol& protocol, const Geometry& geometry, std::uint64_t seed);

/// Calls `visit` with each reference, in that order.
template <class Visit>
void for_each_in_turn(Trace& trace, Visit visit) {
  struct Turn {
    ReferenceStream* stream = nullptr;
    std::span<const Reference> left;
  };
  std::vector<Turn> turns;
  for (const auto& stream : trace) turns.push_back({stream.get()});
  for (;;) {
    std::erase_if(turns, [](Turn& turn) { return turn.left.empty() && (turn.left = turn.stream->next()).empty(); });
    if (turns.empty()) return;
    std::size_t rounds = turns.front().left.size();
    for (const Turn& turn : turns) rounds = std::min(rounds, turn.left.size());
    for (std::size_t round = 0; round < rounds; ++round) {
      for (const Turn& turn : turns) visit(turn.left[round]);
    }
    for (Turn& turn : turns) turn.left = turn.left.subspan(rounds);
  }
}

}  // namespace fenceline::coherence
