#pragma once

#include <cstdint>
#include <vector>

#include "models/coherence/line_map.h"
#include "models/coherence/protocol.h"
#include "models/coherence/use_order.h"

namespace fenceline::coherence {

/// The tags and states of a set-associative cache. A frame is one way of one set.
class CacheArray {
 public:
  using Frame = std::uint32_t;
  static constexpr Frame kAbsent = ~Frame{0};

  /// Empties the cache, in time proportional to what it held.
  void reset(const Geometry& geometry, std::uint64_t seed);

  /// The frame that holds a valid copy, or kAbsent.
  Frame find(Line line) const {
    if (is_wide()) [[unlikely]]
      return find_in_index(line);
    std::size_t frame = std::size_t{set_of(line)} * ways_;
    const std::size_t end = frame + ways_;
    Frame found = kAbsent;
    // No early exit: which way hits is too hard to predict.
    do {
      found = tags_[frame] == static_cast<std::uint64_t>(line) ? static_cast<Frame>(frame) : found;
    } while (++frame != end);
    return found;
  }
  /// The frame that the line would take: an invalid one if its set has any.
  Frame victim(Line line) {
    const Frame first = set_of(line) * ways_;
    Frame oldest = first;
    if (is_wide()) {
      oldest = order_.oldest(head_of(first));
    } else {
      for (Frame frame = first + 1; frame < first + ways_; ++frame) {
        oldest = stamps_[frame] < stamps_[oldest] ? frame : oldest;
      }
    }
    return geometry_.replacement != Replacement::Random || state(oldest) == kInvalid ? oldest : first + random_way();
  }
  /// Gives an invalid frame to the line, which stays invalid until `set_state`.
  void fill(Frame frame, Line line) {
    if (tags_[frame] == kNeverFilled) note_used(frame);
    tags_[frame] = static_cast<std::uint64_t>(line) | kInvalidTag;
  }
  /// Notes a use by the cache's own core; snoops are no uses.
  void touch(Frame frame) {
    if (geometry_.replacement == Replacement::Lru) make_newest(frame);
  }

  Line line(Frame frame) const { return Line{tags_[frame] & ~kInvalidTag}; }
  State state(Frame frame) const { return states_[frame + 1]; }
  void set_state(Frame frame, State state) {
    if ((state == kInvalid) != (states_[frame + 1] == kInvalid)) flip_validity(frame, state != kInvalid);
    states_[frame + 1] = state;
  }
  std::size_t frames() const { return tags_.size(); }

 private:
  static constexpr std::uint64_t kInvalidTag = std::uint64_t{1} << 63;  ///< no line has this bit
  static constexpr std::uint64_t kNeverFilled = ~std::uint64_t{0};
  static constexpr Frame kMostScannedWays = 16;

  /// A wide set is not scanned, but has an index and a list, so that an access costs the same at any size.
  bool is_wide() const { return ways_ > kMostScannedWays; }
  Frame set_of(Line line) const {
    const auto number = static_cast<std::uint64_t>(line);
    if (set_mask_ == 0) [[unlikely]]
      return static_cast<Frame>(number % sets_);
    return static_cast<Frame>(number) & set_mask_;
  }
  Frame head_of(Frame frame) const { return static_cast<Frame>(frames()) + frame / ways_; }
  Frame find_in_index(Line line) const;
  void make_newest(Frame frame) {
    stamps_[frame] = ++clock_;
    if (is_wide()) order_.make_newest(head_of(frame), frame);
  }
  void flip_validity(Frame frame, bool is_valid) {
    tags_[frame] ^= kInvalidTag;
    stamps_[frame] = is_valid ? ++clock_ : 0;
    if (is_wide()) reindex(frame, is_valid);
  }
  void reindex(Frame frame, bool is_valid);
  void note_used(Frame frame);
  Frame random_way();

  Geometry geometry_;
  std::uint64_t sets_ = 1;
  Frame set_mask_ = 0;  ///< if the sets are a power of two
  Frame ways_ = 1;
  std::uint64_t clock_ = 0;
  std::uint64_t random_ = 0;
  std::vector<std::uint64_t> tags_;
  std::vector<State> states_;          ///< from 1, so that kAbsent wraps round to an Invalid
  std::vector<std::uint64_t> stamps_;  ///< of each frame's last use; 0 while it is invalid
  std::vector<Frame> used_;
  LineMap<Frame> index_;
  UseOrder order_;  ///< the frames, then a head for each set
};

}  // namespace fenceline::coherence
