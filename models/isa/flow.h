#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "models/isa/program.h"

namespace fenceline::isa {

/// What a thread may still do from each point of its code. A pc may be the code's length.
class Flow {
 public:
  struct Future {
    LocationSet reads = 0;
    LocationSet writes = 0;
    /// For each of the four Pairs in turn, the part of `reads` or `writes` that can come before any barrier for it.
    std::array<LocationSet, 4> unfenced{};
    bool uses_reservation = false;  ///< a store-conditional may come before the next load-linked
    bool is_loop_head = false;

    LocationSet before_barrier(Pairs pair) const { return unfenced[std::countr_zero(pair)]; }
    bool operator==(const Future&) const = default;
  };

  Flow(const Program& program, int thread);

  const Future& future(Pc pc) const { return futures_[pc]; }
  bool has_loops() const { return has_loops_; }

  /// Whether the register can still reach an access, a branch or the outcome. One that only feeds itself cannot.
  bool is_live(Pc pc, Register reg) const { return ((live_[pc * words_ + reg / 64] >> (reg % 64)) & 1) != 0; }

  template <class Visit>
  void for_each_live(Pc pc, Visit visit) const {
    for (std::size_t word = 0; word < words_; ++word) {
      for (std::uint64_t bits = live_[pc * words_ + word]; bits != 0; bits &= bits - 1) {
        visit(static_cast<Register>(word * 64 + static_cast<std::size_t>(std::countr_zero(bits))));
      }
    }
  }

 private:
  bool update(const Program& program, const Instruction& instruction, Pc pc);

  std::size_t words_;
  std::vector<std::uint64_t> live_;
  std::vector<Future> futures_;
  bool has_loops_ = false;
};

/// The location of an access whose address is a constant; none for any other instruction.
LocationId fixed_location(const Program& program, const Instruction& instruction);
/// The locations that an access may have.
LocationSet touched_by(const Program& program, const Instruction& access);

}  // namespace fenceline::isa
