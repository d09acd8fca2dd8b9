#include "models/jmm/check/relaxed.h"

#include <algorithm>

namespace fenceline::jmm::check {
namespace {

std::vector<Value> visible(const State& state, LocationId location, Agents reader) {
  std::vector<Value> values;
  for (const Fact& fact : state.facts) {
    if (fact.kind != Fact::Kind::Write || fact.location != location || (fact.hidden & reader) != 0) continue;
    if (values.empty() || values.back() != fact.value) values.push_back(fact.value);
  }
  return values;
}

}  // namespace

Relaxed::Relaxed(Threads& threads, Range guesses, int breaches)
    : Machine(threads), guesses_(std::move(guesses)), breaches_(breaches) {
  guesses_.resize(threads.program().locations.size());
  observed_.resize(guesses_.size());
  for (const isa::Observation& observation : threads.program().observations) {
    if (observation.thread < 0) observed_[observation.index] = true;
  }
}

State Relaxed::initial() {
  State state = Machine::initial();
  const Agents everyone = agent_of(threads_.count()) - 1;
  for (LocationId location = 0; location < observed_.size(); ++location) {
    state.facts.push_back({Fact::Kind::Write, location, last_written(state, location), everyone});
  }
  forget(state);
  return state;
}

bool Relaxed::commutes(const State& state, const Action& next) const {
  // A plain write adds to what other threads may see, and takes nothing away.
  return next.is_plain_write() || Machine::commutes(state, next);
}

std::vector<Value> Relaxed::final_values(const State& state, LocationId location) const {
  // Only a synchronization action changes `memory`.
  if (last_written(state, location) != threads_.program().locations[location].initial)
    return {last_written(state, location)};
  return visible(state, location, kObserver);
}

void Relaxed::step(const State& state, const Action& next, const Emit& emit) {
  const bool may_breach = next.reads && !next.writes && (is_plain(next.mode) || next.mode == Mode::Volatile) &&
                          state.count(Fact::Kind::Breach) < breaches_;
  if (!next.is_plain_read() && !may_breach) return Machine::step(state, next, emit);

  const Agents self = agent_of(next.thread);
  const std::vector<Value> values =
      next.is_plain_read() ? visible(state, next.location, self) : std::vector{last_written(state, next.location)};
  Action read = next;
  for (const Value value : values) {
    read.seen = value;
    take(state, read, value, emit);
  }
  const bool may_promise = breaches_ == 0 && next.may_race && (yet_to(state, Use::Write, next.location) & ~self) != 0;
  if (!may_breach && !may_promise) return;
  for (const Value value : guesses_[next.location]) {
    if (std::binary_search(values.begin(), values.end(), value)) continue;
    State guessed = state;
    guessed.facts.push_back({may_breach ? Fact::Kind::Breach : Fact::Kind::Promise, next.location, value, self});
    read.seen = value;
    take(std::move(guessed), read, value, emit);
  }
}

void Relaxed::perform(State& state, const Action& action) {
  if (!action.is_plain_write()) return Machine::perform(state, action);
  const Agents self = agent_of(action.thread);
  for (Fact& fact : state.facts) {
    const bool is_overwritten = fact.kind == Fact::Kind::Write && fact.location == action.location;
    if (is_overwritten && (fact.known & self) != 0) fact.hidden |= self | kObserver;
  }
  std::erase_if(state.facts, [&](const Fact& fact) {
    return fact.kind == Fact::Kind::Promise && fact.location == action.location && fact.value == action.written &&
           (fact.known & self) == 0;
  });
  state.facts.push_back({Fact::Kind::Write, action.location, action.written, self});
}

bool Relaxed::forget(State& state) const {
  std::erase_if(state.facts, [&](const Fact& fact) {
    if (fact.kind != Fact::Kind::Write) return false;
    const Agents readers = yet_to(state, Use::Read, fact.location);
    return ((observed_[fact.location] ? readers | kObserver : readers) & ~fact.hidden) == 0;
  });
  return std::none_of(state.facts.begin(), state.facts.end(), [&](const Fact& fact) {
    return fact.kind == Fact::Kind::Promise && (yet_to(state, Use::Write, fact.location) & ~fact.known) == 0;
  });
}

}  // namespace fenceline::jmm::check
