#pragma once

#include <vector>

#include "models/coherence/line_map.h"
#include "models/coherence/use_order.h"

namespace fenceline::coherence {

/// The lines that a core used last: what a fully associative LRU cache would hold. Its index chains the places
/// themselves, since a LineMap for each of 64 cores would not fit the host's caches.
class RecentLines {
 public:
  using Place = UseOrder::Item;

  explicit RecentLines(std::size_t capacity)
      : capacity_(capacity),
        chains_(std::bit_ceil(capacity) * (capacity <= kFewLines ? 4 : 1), kHead),
        shift_(64 - std::countr_zero(chains_.size())) {
    order_.add();
  }

  /// Where the line is, or else a place at which it is not.
  Place find(Line line) const {
    Place place = chains_[chain_of(line)];
    while (!holds(place, line) && nodes_[place].next != kHead) place = nodes_[place].next;
    return place;
  }
  bool holds(Place place, Line line) const { return nodes_[place].line == line; }

  /// `place` is what `find` or the last use of the line gave, and is brought up to date.
  void use(Line line, Place& place) {
    if (!holds(place, line)) place = admit(line);
    order_.make_newest(kHead, place);
  }

 private:
  static constexpr Place kHead = 0;
  static constexpr std::size_t kFewLines = 1 << 14;  ///< up to which chains can afford to be mostly empty
  struct Node {
    Line line{~std::uint64_t{0}};  ///< the head has none
    Place next = kHead;            ///< in its chain
  };

  std::size_t chain_of(Line line) const { return spread(line) >> shift_; }

  [[gnu::noinline]] Place admit(Line line) {
    Place place = order_.oldest(kHead);
    if (nodes_.size() <= capacity_) {
      place = order_.add();
      nodes_.emplace_back();
    } else {
      Place* link = &chains_[chain_of(nodes_[place].line)];
      while (*link != place) link = &nodes_[*link].next;
      *link = nodes_[place].next;
    }
    nodes_[place].line = line;
    nodes_[place].next = std::exchange(chains_[chain_of(line)], place);
    return place;
  }

  std::size_t capacity_;
  std::vector<Place> chains_;  ///< the first place of each
  int shift_;
  std::vector<Node> nodes_ = std::vector<Node>(1);  ///< by place
  UseOrder order_;
};

}  // namespace fenceline::coherence
