#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "models/isa/program.h"
#include "sim/explore/interner.h"

namespace fenceline::explore {

/// A value in one word. Most stand for themselves; the rest are numbered.
using ValueId = std::uint32_t;

/// The search's abstract memory: how values are packed, and which locations share a line.
class MemoryMap {
 public:
  struct Line {
    isa::LocationId first = 0;
    isa::LocationId end = 0;
    isa::LocationSet set = 0;
  };

  MemoryMap(const isa::Program& program, int line_bytes) : lines_(program.locations.size()) {
    Line line;
    for (isa::LocationId id = 0; id < lines_.size(); ++id) {
      if (!program.shares_line_with_previous(id, line_bytes)) line = {id, id, 0};
      line.end = id + 1;
      line.set |= program.bit_of(id);
      lines_[line.first] = line;
      lines_[id].first = line.first;
      if (id == line.first + 1) shared_lines_.emplace_back();
      if (id > line.first) shared_lines_.back() = line.set;
    }
  }

  const Line& line_of(isa::LocationId location) const { return lines_[lines_[location].first]; }

  /// The locations, and all that share a line with one.
  isa::LocationSet whole_lines(isa::LocationSet locations) const {
    isa::LocationSet whole = locations;
    for (const isa::LocationSet line : shared_lines_) whole |= (line & locations) != 0 ? line : 0;
    return whole;
  }

  ValueId pack(isa::Value value) {
    if (value >= 0 && value < kFirstNumbered) return static_cast<ValueId>(value);
    const std::array words{static_cast<std::uint32_t>(value), static_cast<std::uint32_t>(value >> 32)};
    return kFirstNumbered + (numbered_ ? *numbered_ : numbered_.emplace()).add(words).first;
  }

  isa::Value unpack(ValueId id) const {
    if (id < kFirstNumbered) return id;
    const Words words = (*numbered_)[id - kFirstNumbered];
    return static_cast<isa::Value>(words[0] | std::uint64_t{words[1]} << 32);
  }

 private:
  static constexpr ValueId kFirstNumbered = ValueId{1} << 31;

  std::vector<Line> lines_;                     ///< whole only at a line's first location
  std::vector<isa::LocationSet> shared_lines_;  ///< those of several locations
  std::optional<Interner> numbered_;
};

}  // namespace fenceline::explore
