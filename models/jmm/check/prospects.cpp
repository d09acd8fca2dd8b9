#include "models/jmm/check/prospects.h"

#include <algorithm>

namespace fenceline::jmm::check {

Prospects::Prospects(const Actions& actions, int thread)
    : flow_(actions.program, thread), past_last_(actions.program.locations.size()) {
  const std::vector<isa::Instruction>& code = actions.program.threads[thread].code;
  const auto end = static_cast<isa::Pc>(code.size());
  earliest_.assign(end + 1, end);
  for (isa::Pc pc = end; pc-- > 0;) {
    earliest_[pc] = std::min({pc, earliest_[pc + 1], code[pc].op == isa::Op::Branch ? code[pc].target : pc});
  }
  for (isa::Pc pc = 0; pc < end; ++pc) {
    earliest_[pc] = earliest_[earliest_[pc]];
    for (const isa::LocationId location : actions.touches[thread][pc]) {
      if (code[pc].reads()) past_last_[location][static_cast<std::size_t>(Use::Read)] = pc + 1;
      if (code[pc].writes()) past_last_[location][static_cast<std::size_t>(Use::Write)] = pc + 1;
    }
  }
}

}  // namespace fenceline::jmm::check
