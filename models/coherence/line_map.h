#pragma once

#include <bit>
#include <cstdint>
#include <utility>
#include <vector>

#include "models/coherence/geometry.h"

namespace fenceline::coherence {

/// A hash, of which the high bits are the good ones.
constexpr std::uint64_t spread(Line line) { return static_cast<std::uint64_t>(line) * 0x9e3779b97f4a7c15ULL; }

/// A flat hash map, since a miss makes several lookups and a node-based map would cost more than the rest of it.
/// Adding or erasing an entry may move the others.
template <class Value>
class LineMap {
 public:
  std::size_t size() const { return size_; }

  const Value* find(Line line) const {
    const Slot& slot = slots_[place_of(line)];
    return slot.line == line ? &slot.value : nullptr;
  }
  Value* find(Line line) { return const_cast<Value*>(std::as_const(*this).find(line)); }

  Value& operator[](Line line) {
    std::size_t place = place_of(line);
    if (slots_[place].line == line) return slots_[place].value;
    if (++size_ > room_) {
      grow();
      place = place_of(line);
    }
    slots_[place] = {line, Value{}};
    return slots_[place].value;
  }

  /// The line must be there.
  void erase(Line line) {
    std::size_t hole = place_of(line);
    for (std::size_t next = (hole + 1) & mask_; slots_[next].line != kFree; next = (next + 1) & mask_) {
      if (((next - home_of(slots_[next].line)) & mask_) >= ((next - hole) & mask_)) {
        slots_[std::exchange(hole, next)] = slots_[next];
      }
    }
    slots_[hole].line = kFree;
    --size_;
  }

 private:
  static constexpr Line kFree{~std::uint64_t{0}};
  static constexpr std::size_t kFirstSlots = 16;
  static constexpr std::size_t kSparseSlots = 1 << 14;
  struct Slot {
    Line line = kFree;
    Value value{};
  };

  std::size_t home_of(Line line) const { return spread(line) >> shift_; }
  std::size_t place_of(Line line) const {
    std::size_t place = home_of(line);
    while (slots_[place].line != line && slots_[place].line != kFree) place = (place + 1) & mask_;
    return place;
  }
  [[gnu::noinline]] void grow() {
    const std::vector<Slot> old = std::exchange(slots_, std::vector<Slot>(slots_.size() * 2));
    mask_ = slots_.size() - 1;
    --shift_;
    // A small table can afford to be nearly empty, which makes its probes predictable.
    room_ = slots_.size() / (slots_.size() <= kSparseSlots ? 8 : 2);
    for (const Slot& slot : old) {
      if (slot.line != kFree) slots_[place_of(slot.line)] = slot;
    }
  }

  std::vector<Slot> slots_{kFirstSlots};
  std::size_t mask_ = kFirstSlots - 1;
  int shift_ = 64 - std::countr_zero(kFirstSlots);
  std::size_t size_ = 0;
  std::size_t room_ = kFirstSlots / 8;
};

}  // namespace fenceline::coherence
