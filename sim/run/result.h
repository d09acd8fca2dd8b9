#pragma once

#include <optional>
#include <vector>

#include "models/hardware/machine.h"
#include "models/isa/program.h"
#include "models/ordering/rules.h"

namespace fenceline::run {

/// What a core was doing when its run was stopped.
struct Waiting {
  hardware::CoreId core = 0;
  bool has_ended = false;
  isa::Pc pc = 0;  ///< of its oldest access that has not performed or, with none, of its next instruction
  bool is_access = false;
  bool is_in_loop = false;
  std::optional<ordering::Rule> rule;  ///< of the first access that is held by one
  isa::Pc held = 0;                    ///< that access
};

struct Result {
  std::optional<isa::Outcome> outcome;  ///< none if the run was stopped, or went quiet before its end
  hardware::Cycle cycles = 0;
  bool is_going_nowhere = false;  ///< it was stopped before the limit, for repeating itself
  std::vector<Waiting> waiting;   ///< for each core, if there is no outcome
};

/// The machine's outcome as it stands; `working` as in ordering::outcome_of.
isa::Outcome outcome_on(const hardware::Machine& machine, const isa::Program& program, std::uint64_t working);

/// The result of a run that has been through its last `run`.
Result result_on(const hardware::Machine& machine, const isa::Program& program);

/// All that the program's future depends on, but for time.
std::vector<std::uint32_t> snapshot(const hardware::Machine& machine, const isa::Program& program);

/// Gives the caches the copies that the program asks them to start with.
void preload(hardware::Machine& machine, const hardware::Job& job);

}  // namespace fenceline::run
