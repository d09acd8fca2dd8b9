#include "models/coherence/cache_array.h"

#include <bit>
#include <random>

namespace fenceline::coherence {

void CacheArray::reset(const Geometry& geometry, std::uint64_t seed) {
  if (tags_.empty() || geometry != geometry_) {
    geometry_ = geometry;
    sets_ = geometry.sets();
    set_mask_ = std::has_single_bit(sets_) ? static_cast<Frame>(sets_ - 1) : 0;
    ways_ = static_cast<Frame>(geometry.ways);
    tags_.assign(geometry.lines(), kNeverFilled);
    states_.assign(frames() + 1, kInvalid);
    stamps_.assign(frames(), 0);
    index_ = {};
    order_ = {};
    for (std::size_t item = 0; is_wide() && item < frames() + sets_; ++item) order_.add();
    for (Frame frame = 0; is_wide() && frame < frames(); ++frame) order_.make_newest(head_of(frame), frame);
  } else {
    // Last first, which leaves a wide set's frames in the order in which they were first taken.
    for (auto frame = used_.rbegin(); frame != used_.rend(); ++frame) {
      set_state(*frame, kInvalid);
      tags_[*frame] = kNeverFilled;
      if (is_wide()) order_.make_oldest(head_of(*frame), *frame);
    }
  }
  used_.clear();
  clock_ = 0;
  random_ = seed;
}

CacheArray::Frame CacheArray::find_in_index(Line line) const {
  const Frame* const frame = index_.find(line);
  return frame == nullptr ? kAbsent : *frame;
}

CacheArray::Frame CacheArray::random_way() {
  random_ = std::minstd_rand(random_)();
  return static_cast<Frame>((random_ >> 8) % ways_);
}

void CacheArray::note_used(Frame frame) { used_.push_back(frame); }

void CacheArray::reindex(Frame frame, bool is_valid) {
  if (is_valid) {
    index_[line(frame)] = frame;
    order_.make_newest(head_of(frame), frame);
  } else {
    index_.erase(line(frame));
    order_.make_oldest(head_of(frame), frame);
  }
}

}  // namespace fenceline::coherence
