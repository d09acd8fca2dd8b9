#include "models/jmm/check/machine.h"

#include <algorithm>

#include "models/isa/evaluate.h"

namespace fenceline::jmm::check {
namespace {

constexpr int kAgentLimit = 63;

/// Whatever happens before `from` now happens before `to`.
void tell(State& state, Agents from, Agents to) {
  for (Fact& fact : state.facts) {
    if ((fact.known & from) != 0) fact.known |= to;
    if ((fact.hidden & from) != 0) fact.hidden |= to;
  }
}

bool is_atomic(Mode mode) { return mode != Mode::Internal && !is_plain(mode); }

}  // namespace

int State::count(Fact::Kind kind) const {
  return static_cast<int>(
      std::count_if(facts.begin(), facts.end(), [kind](const Fact& fact) { return fact.kind == kind; }));
}

State Machine::initial() {
  if (threads_.count() > kAgentLimit) throw TooManyAgents();
  State state;
  for (int thread = 0; thread < threads_.count(); ++thread) state.threads.push_back(threads_.start(thread));
  state.memory = pages_.initial(threads_.program());
  state.reserved.assign(state.threads.size(), isa::kNoLocation);
  return state;
}

void Machine::expand(const State& state, std::optional<int> except, const Emit& emit) {
  for (const PointId id : state.threads) {
    if (threads_[id].runs() && threads_[id].next.thread != except) step(state, threads_[id].next, emit);
  }
}

std::optional<int> Machine::expand_alone(const State& state, const Emit& emit) {
  for (const PointId id : state.threads) {
    const Action& next = threads_[id].next;
    if (!threads_[id].runs() || !commutes(state, next) || must_wait(next, state)) continue;
    step(state, next, emit);
    return next.thread;
  }
  return std::nullopt;
}

bool Machine::must_wait(const Action& next, const State& state) const {
  if (!next.blocks) return false;
  const Value value = last_written(state, next.location);
  return next.mode == Mode::MonitorEnter ? value != 0
                                         : (next.mode == Mode::Started || next.mode == Mode::Join) && value == 0;
}

bool Machine::commutes(const State& state, const Action& next) const {
  if ((!next.reads && !next.writes) || (is_plain(next.mode) && !next.may_race)) return true;
  Agents rivals = yet_to(state, Use::Write, next.location);
  if (next.writes) rivals |= yet_to(state, Use::Read, next.location);
  return (rivals & ~agent_of(next.thread)) == 0;
}

std::vector<Value> Machine::final_values(const State& state, LocationId location) const {
  return {last_written(state, location)};
}

void Machine::step(const State& state, const Action& next, const Emit& emit) {
  const isa::Instruction& instruction = threads_.instruction(next);
  Action action = next;
  if (action.reads) action.seen = last_written(state, action.location);
  if (must_wait(next, state)) return;
  if (instruction.op == isa::Op::Atomic) {
    action.written = isa::evaluate(instruction.function, instruction.type, action.seen, action.written);
  } else if (instruction.op == isa::Op::CompareAndSwap) {
    const Value expected = threads_[next.point].value_of(instruction.b);
    action.writes = isa::evaluate(isa::Function::Equal, instruction.type, action.seen, expected) != 0;
    // A `tryLock` that fails synchronizes with nothing.
    if (!action.writes && action.mode == Mode::MonitorEnter) action.mode = Mode::Internal;
  } else if (instruction.op == isa::Op::StoreConditional) {
    Action failure = action;
    failure.writes = false;
    failure.spurious = state.reserved[action.thread] == action.location;
    take(state, failure, 1, emit);
    if (!failure.spurious) return;
  }
  take(state, action, action.seen, emit);
}

void Machine::perform(State& state, const Action& action) {
  if (action.writes) pages_.write(state.memory, action.location, action.written);
}

void Machine::take(State state, const Action& action, Value result, const Emit& emit) {
  acquire(state, action);
  perform(state, action);
  release(state, action);

  const isa::Op op = threads_.instruction(action).op;
  LocationId& own = state.reserved[action.thread];
  for (LocationId& reserved : state.reserved) {
    if (action.writes && reserved == action.location && &reserved != &own) reserved = isa::kNoLocation;
  }
  if (op == isa::Op::LoadLinked) own = action.location;
  if (op == isa::Op::StoreConditional) own = isa::kNoLocation;

  state.threads[action.thread] = threads_.after(action.point, result);
  if (!forget(state)) return;
  normalise(state);
  emit(action, std::move(state));
}

Agents Machine::yet_to(const State& state, Use use, LocationId location) const {
  Agents agents = 0;
  for (const PointId id : state.threads) {
    if (threads_.may(id, use, location)) agents |= agent_of(threads_[id].next.thread);
  }
  return agents;
}

Agents Machine::agent(Role role, std::uint32_t index) {
  const int next = threads_.count() + static_cast<int>(agents_.size());
  const auto [found, is_new] = agents_.try_emplace({role, index}, agent_of(next));
  if (is_new && next >= kAgentLimit) throw TooManyAgents();
  return found->second;
}

// Fences make edges as in C++: from a release fence, through an opaque write and the read that sees it, to an acquire
// fence. Two agents for each thread hold what is on its way.
void Machine::acquire(State& state, const Action& action) {
  const Agents self = agent_of(action.thread);
  if (action.reads && is_atomic(action.mode)) {
    tell(state, agent(Role::Variable, action.location),
         action.is_acquire() ? self : agent(Role::AcquireFence, action.thread));
  } else if (action.mode == Mode::Barrier && (threads_.instruction(action).pairs & isa::kLoadLoad) != 0) {
    tell(state, agent(Role::AcquireFence, action.thread), self);
  }
}

void Machine::release(State& state, const Action& action) {
  const Agents self = agent_of(action.thread);
  if (action.mode == Mode::Barrier && (threads_.instruction(action).pairs & isa::kStoreStore) != 0) {
    tell(state, self, agent(Role::ReleaseFence, action.thread));
  }
  if (!action.writes || action.mode == Mode::Internal) return;
  if (is_plain(action.mode) && !agents_.contains({Role::Variable, action.location})) return;
  const Agents variable = agent(Role::Variable, action.location);
  // A volatile write synchronizes with all later reads. A weaker one speaks only to the reads that see it.
  if (!action.reads && (action.mode == Mode::Release || !action.is_release())) {
    for (Fact& fact : state.facts) fact.known &= ~variable;
  }
  if (is_atomic(action.mode)) {
    tell(state, action.is_release() ? self : agent(Role::ReleaseFence, action.thread), variable);
  }
}

void Machine::normalise(State& state) const {
  Agents running = 0;
  for (const PointId id : state.threads) {
    if (threads_[id].runs()) running |= agent_of(threads_[id].next.thread);
  }
  Agents relevant = running | kObserver;
  for (const auto& [name, agent] : agents_) {
    const bool is_variable = name.first == Role::Variable;
    if (is_variable ? yet_to(state, Use::Read, name.second) != 0 : threads_[state.threads[name.second]].runs()) {
      relevant |= agent;
    }
  }
  for (Fact& fact : state.facts) {
    fact.known = (fact.known & running) == running ? running : fact.known & relevant;
    fact.hidden &= relevant;
  }
  std::sort(state.facts.begin(), state.facts.end());
  state.facts.erase(std::unique(state.facts.begin(), state.facts.end()), state.facts.end());
}

}  // namespace fenceline::jmm::check
