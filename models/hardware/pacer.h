#pragma once

#include <optional>

#include "models/hardware/config.h"
#include "models/isa/instruction.h"
#include "models/ordering/entry.h"

namespace fenceline::hardware {

inline constexpr Cycle kNever = ~Cycle{0};

/// All the freedom that the rules leave the machine: when things happen, and how it guesses. It never supplies a value,
/// and cannot make an access pass one that it is ordered behind.
class Pacer {
 public:
  struct Permit {
    Cycle delay = 0;
    bool may_read_stale = true;
    bool keeps_stale = true;  ///< the stale copy stays in the queue after the hit
  };

  virtual ~Pacer() = default;

  virtual Cycle start_delay(CoreId core) = 0;
  /// Asked when an access has nothing left to wait for; `rank` counts the core's unperformed accesses before it.
  /// Without a permit, the access is held until the core is woken.
  virtual std::optional<Permit> permit(CoreId core, int rank, isa::Pc pc, Cycle now) = 0;
  /// How to fetch a branch, select or conditional store; nothing, to wait.
  virtual std::optional<ordering::Choice> choose(CoreId core, std::uint64_t id, isa::Pc pc,
                                                 const isa::Instruction& instruction) = 0;
  /// For how long an invalidation stays in the core's queue; 0 applies it at once.
  virtual Cycle queue_time(CoreId core) = 0;
  /// A witness counts on the very fetches of the search. And only it can let the read of a read-modify-write go ahead
  /// of its write, since nothing may write the line between the two.
  virtual bool is_witness() const = 0;
};

}  // namespace fenceline::hardware
