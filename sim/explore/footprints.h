#pragma once

#include <optional>
#include <set>
#include <vector>

#include "models/isa/program.h"
#include "sim/explore/thread_space.h"

namespace fenceline::explore {

/// Where each access of a program with many locations really goes. A set of locations has 64 bits, and of a computed
/// address a front end knows only the array, so threads that never meet would seem to conflict at every step.
///
/// The search runs on a copy of the program that claims no more than earlier searches saw, and in which locations that
/// are used alike share a bit. The reduction is sound up to a run's first access outside the claim, and does not hide
/// that access: so a search that meets none is as good as one of the program itself.
class Footprints {
 public:
  Footprints(const isa::Program& program, bool may_claim);

  const isa::Program& original() const { return original_; }
  const isa::Program& program() const { return claimed_ ? *claimed_ : original_; }
  /// What, by the claim, nobody writes.
  isa::LocationSet unwritten() const { return claimed_ ? kUnwritten : 0; }
  /// Takes in the moves that a search has found since the last call.
  void learn(const ThreadSpace& space);
  /// Whether any of them went outside the claim.
  bool is_broken() const { return is_broken_; }
  /// For the next search: makes the claim hold of all that has been seen.
  void renew();

 private:
  static constexpr isa::LocationSet kUnwritten = 1;
  using Access = std::pair<std::uint32_t, isa::Pc>;  ///< a thread and one of its instructions

  const isa::Instruction& instruction_of(Access access) const {
    return program().threads[access.first].code[access.second];
  }
  void assign_bits();
  void claim();

  const isa::Program& original_;
  std::optional<isa::Program> claimed_;
  std::vector<std::set<Access>> seen_;  ///< by location
  std::uint32_t next_move_ = 0;
  int renewals_ = 0;
  bool is_broken_ = false;
};

}  // namespace fenceline::explore
