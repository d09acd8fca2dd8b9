#include "models/jmm/check/interleaving.h"

#include <algorithm>

namespace fenceline::jmm::check {
namespace {

// An Access fact keeps no values, so that more states are equal.
Value pack(const Action& action) {
  return Value{action.pc} << 16 | action.thread << 8 | static_cast<int>(action.mode) << 1 | int{action.writes};
}

Action unpack(const Fact& fact) {
  return {.thread = static_cast<int>(fact.value >> 8 & 0xff),
          .pc = static_cast<isa::Pc>(fact.value >> 16),
          .mode = static_cast<Mode>(fact.value >> 1 & 0x7f),
          .location = fact.location,
          .writes = (fact.value & 1) != 0};
}

}  // namespace

void Interleaving::perform(State& state, const Action& action) {
  Machine::perform(state, action);
  const bool accesses = (action.reads || action.writes) && action.mode != Mode::Internal;
  if (!accesses || !action.may_race) return;
  const Agents self = agent_of(action.thread);
  std::erase_if(state.facts, [&](const Fact& fact) {
    if (fact.location != action.location) return false;
    const Action earlier = unpack(fact);
    const bool conflicts = (earlier.writes || action.writes) && (is_plain(earlier.mode) || is_plain(action.mode));
    if (conflicts && (fact.known & self) == 0) report(state, earlier, action);
    // Whatever would race with this thread's earlier access of the same kind races with the new one too.
    return earlier.thread == action.thread && earlier.writes == action.writes && earlier.mode == action.mode;
  });
  state.facts.push_back({Fact::Kind::Access, action.location, pack(action), self});
}

bool Interleaving::forget(State& state) const {
  std::erase_if(state.facts, [&](const Fact& fact) {
    Agents rivals = yet_to(state, Use::Write, fact.location);
    if (unpack(fact).writes) rivals |= yet_to(state, Use::Read, fact.location);
    return (rivals & ~fact.known) == 0;
  });
  return true;
}

void Interleaving::report(const State& state, const Action& first, const Action& second) {
  const auto line = [this](const Action& action) {
    return threads_.program().threads[action.thread].origins[action.pc].line;
  };
  const std::string_view field = threads_.actions().fields[first.location].name;
  if (reported_.emplace(field, std::min(line(first), line(second)), std::max(line(first), line(second))).second) {
    sightings_.push_back({state.node, first.thread, first.pc, second});
  }
}

}  // namespace fenceline::jmm::check
