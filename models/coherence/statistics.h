#pragma once

#include <array>
#include <vector>

#include "models/coherence/cache_array.h"
#include "models/coherence/contention.h"
#include "models/coherence/recent_lines.h"
#include "models/coherence/summary.h"

namespace fenceline::coherence {

/// A frame of one core's cache, and the line that it holds.
struct Copy {
  int core = 0;
  CacheArray::Frame frame = 0;
  Line line{};
};

/// Counts what caches do, and finds the cause of each miss. The timed caches and the untimed ones tell it the same
/// things. Its memory is bounded: what it has no room to remember ends up in `unclassified_misses`.
class Statistics {
 public:
  explicit Statistics(const Geometry& geometry) : geometry_(geometry) {}

  /// Makes sure that there are this many.
  void add_cores(int cores);
  Counters& counters(int core) { return cores_[core].counters; }

  /// A read or write performs, whether it hit or not.
  void accessed(const Copy& copy, Spot spot, bool writes) {
    Core& core = cores_[copy.core];
    Shadow& shadow = core.shadows[copy.frame];
    ++core.accesses[writes ? 1 : 0];
    core.counters.shared_accesses += shadow.is_shared ? 1 : 0;
    shadow.used[writes ? 1 : 0] |= SpotSet{1} << spot;
    core.recent.use(copy.line, shadow.place);
  }
  void requested(int core, Trigger bus) {
    static constexpr std::array kCounts{&Counters::bus_reads, &Counters::bus_read_exclusives, &Counters::upgrades,
                                        &Counters::updates};
    ++(counters(core).*kCounts[static_cast<std::size_t>(bus) - static_cast<std::size_t>(Trigger::BusRd)]);
  }
  /// `supplies` if this is the cache that sends the line.
  void snooped(const Copy& copy, Trigger bus, const Transition& row, bool supplies);
  void evicted(const Copy& copy, bool is_dirty);
  void wrote_through(const Copy& copy, Trigger bus);
  /// The line has come for an access that missed.
  void filled(const Copy& copy, Spot spot, bool writes, bool from_cache);
  /// The line is there from the start.
  void preloaded(const Copy& copy, bool is_shared);
  /// The core's own transaction has ended.
  void granted(const Copy& copy, Trigger bus, bool was_shared, bool is_writable) {
    Core& core = cores_[copy.core];
    core.shadows[copy.frame].is_shared = was_shared && !is_writable;
    // The access that takes a line from others is the last to find it shared.
    core.counters.shared_accesses += one_if(was_shared && is_writable && bus != Trigger::BusUpd);
  }

  Summary finish() &&;

 private:
  /// What is known of the copy in a frame.
  struct Shadow {
    Line line{};
    std::array<SpotSet, 2> used{};           ///< read and written, and not yet in the line's history
    SpotSet written_earlier = 0;             ///< likewise, but seen by a snoop, and so by whoever loses the line later
    Contention::History* history = nullptr;  ///< once the core is known to be a party to it
    RecentLines::Place place = 0;
    bool is_shared = false;

    // Field by field: a copy of the whole would wait for the stores that have just built it.
    void take(Line new_line, Contention::History* its_history) {
      line = new_line;
      used = {};
      written_earlier = 0;
      history = its_history;
    }
  };
  struct Core {
    std::array<Counters::Count, 2> accesses{};  ///< reads and writes, where no branch is needed to count them
    std::vector<Shadow> shadows;
    RecentLines recent;
    Counters counters;
  };

  /// Of a miss that no peer caused.
  Counters::Count& cause_of_own_miss(const Copy& copy);
  /// Notes that the core has had the line, and returns whether that is known from before.
  bool note_held(const Copy& copy);
  /// For a snooped copy that has none. A line gets its history when a copy of it is first lost or updated.
  void find_history(const Copy& copy, bool is_lost, bool is_updated);
  /// As the copy leaves the cache of its own accord, or the run ends.
  void close(int core, Shadow& shadow);
  static void hand_over(int core, Shadow& shadow) {
    const SpotSet news = std::exchange(shadow.used[1], 0);
    shadow.written_earlier |= news;
    if (shadow.history == nullptr) return;
    shadow.history->add_uses(core, {.read = shadow.used[0], .written = shadow.written_earlier, .place = shadow.place},
                             news);
    shadow.used[0] = shadow.written_earlier = 0;
  }

  Geometry geometry_;
  std::vector<Core> cores_;
  LineMap<std::uint64_t> held_;  ///< for each core and run of 64 lines, those that it has ever had
  bool has_forgotten_ = false;
  Contention contention_;
};

// These two are in the header since a trace with heavy sharing spends most of its time in them.

inline void Statistics::snooped(const Copy& copy, Trigger bus, const Transition& row, bool supplies) {
  Counters& own = counters(copy.core);
  Shadow& shadow = cores_[copy.core].shadows[copy.frame];
  const bool is_lost = row.next == kInvalid;
  const bool is_updated = bus == Trigger::BusUpd && !is_lost;
  own.interventions += one_if(row.intervention);
  own.invalidations += one_if(is_lost);
  own.updates_received += one_if(is_updated);
  own.writebacks += one_if(row.write_back);
  // Memory takes a supplied line as it goes by.
  own.bus_bytes += one_if(row.write_back && !supplies) * static_cast<unsigned>(geometry_.line);
  shadow.is_shared = true;
  if (shadow.history == nullptr) [[unlikely]]
    find_history(copy, is_lost, is_updated);
  // Also for a read: whoever lost this line may be about to ask what has been written since.
  hand_over(copy.core, shadow);
  if (shadow.history != nullptr) shadow.history->snooped(copy.core, is_lost, is_updated);
}

inline void Statistics::filled(const Copy& copy, Spot spot, bool writes, bool from_cache) {
  Core& core = cores_[copy.core];
  Counters& own = core.counters;
  own.read_misses += one_if(!writes);
  own.write_misses += one_if(writes);
  own.cache_to_cache += one_if(from_cache);
  Shadow& shadow = core.shadows[copy.frame];
  shadow.take(copy.line, contention_.find(copy.line, copy.core));
  if (shadow.history != nullptr && shadow.history->has_lost(copy.core)) {
    const auto [is_true, place] = shadow.history->regain(copy.core, spot);
    own.true_sharing_misses += one_if(is_true);
    own.false_sharing_misses += one_if(!is_true);
    shadow.place = place;
  } else {
    shadow.place = core.recent.find(copy.line);
    ++cause_of_own_miss(copy);
  }
}

}  // namespace fenceline::coherence
