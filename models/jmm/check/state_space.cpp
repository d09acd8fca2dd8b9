#include "models/jmm/check/state_space.h"

#include <algorithm>
#include <deque>
#include <string>
#include <unordered_map>

#include "models/jmm/check/key.h"

namespace fenceline::jmm::check {
namespace {

/// What a state may take on average, as a key or while it waits to be expanded. A program with long arrays has large
/// states, and so gets fewer.
constexpr std::size_t kBytesPerState = 512;

std::string key_of(const State& state) {
  std::string key;
  for (const PointId point : state.threads) append(key, point);
  for (const LocationId reserved : state.reserved) append(key, LocationId{reserved + 1});
  append(key, state.facts.size());
  for (const Fact& fact : state.facts) {
    append(key, std::uint64_t{fact.location} << 2 | static_cast<unsigned>(fact.kind));
    append(key, fact.value, fact.known, std::rotl(fact.hidden, 1));
  }
  for (const std::uint32_t page : state.memory) append(key, page);
  return key;
}

std::size_t bytes_of(const State& state) {
  return state.memory.size() * sizeof(Memory::value_type) + state.facts.size() * sizeof(Fact);
}

std::vector<isa::Outcome> finished_outcomes(const Machine& machine, const State& state) {
  std::vector<isa::Outcome> outcomes(1);
  for (const isa::Observation& observation : machine.threads().program().observations) {
    std::vector<Value> values{0};
    if (!observation.any) {
      values = observation.thread < 0
                   ? machine.final_values(state, observation.index)
                   : std::vector{machine.threads()[state.threads[observation.thread]].registers[observation.index]};
    }
    std::vector<isa::Outcome> longer;
    for (const isa::Outcome& outcome : outcomes) {
      for (const Value value : values) longer.emplace_back(outcome).values.push_back(value);
    }
    outcomes = std::move(longer);
  }
  return outcomes;
}

}  // namespace

StateSpace::StateSpace(Machine& machine, std::size_t max_states, bool reduce) {
  try {
    search(machine, max_states, reduce);
  } catch (const TooManyAgents&) {
    return;
  }
  if (!machine.threads().has_loops()) return;
  for (const auto& [node, step] : fair_cycles(*this)) {
    endings_[node].push_back(
        {.ending = step.blocks ? isa::Ending::Deadlock : isa::Ending::Stale, .thread = step.thread, .pc = step.pc});
  }
}

void StateSpace::search(Machine& machine, std::size_t max_states, bool reduce) {
  std::unordered_map<std::string, NodeId> ids;
  std::map<Action, std::uint32_t> action_ids;
  std::deque<State> frontier;
  std::size_t bytes = 0;
  const std::size_t old_pages = machine.pages().bytes();
  const auto reach = [&](State&& state, Edge back) {
    const auto [found, is_new] = ids.try_emplace(key_of(state), nodes_.size());
    if (is_new) {
      nodes_.push_back({.back = back, .settled = state.count(Fact::Kind::Promise) == 0});
      bytes += found->first.size() + bytes_of(state);
      frontier.emplace_back(std::move(state)).node = found->second;
    }
    return found->second;
  };
  reach(machine.initial(), {});
  for (; !frontier.empty(); frontier.pop_front()) {
    if (nodes_.size() > max_states || (bytes + machine.pages().bytes() - old_pages) / kBytesPerState > max_states)
      return;
    const State& state = frontier.front();
    const auto first = static_cast<std::uint32_t>(edges_.size());
    bool closes_cycle = false;
    const Machine::Emit add_edge = [&](const Action& action, State&& next) {
      const auto [found, is_new] = action_ids.try_emplace(action, actions_.size());
      if (is_new) actions_.push_back(action);
      edges_.push_back({reach(std::move(next), {state.node, found->second}), found->second});
      closes_cycle |= edges_.back().to <= state.node;
    };
    // Every cycle has an edge to an earlier node. There all threads get their turn, so that none is left out for ever.
    const std::optional<int> alone = reduce ? machine.expand_alone(state, add_edge) : std::nullopt;
    if (!alone || closes_cycle) machine.expand(state, alone, add_edge);
    nodes_[state.node].first = first;
    nodes_[state.node].count = static_cast<std::uint32_t>(edges_.size()) - first;
    if (is_settled(state.node)) note_ending(machine, state);
    bytes -= bytes_of(state);
  }
  complete_ = true;
}

void StateSpace::note_ending(const Machine& machine, const State& state) {
  const auto ends_if_any = [&](Point::Status status, isa::Ending ending) {
    for (const PointId id : state.threads) {
      const Point& point = machine.threads()[id];
      if (point.status != status) continue;
      endings_[state.node].push_back({.ending = ending, .thread = point.next.thread, .pc = point.next.pc});
      return true;
    }
    return false;
  };
  if (ends_if_any(Point::Status::Failed, isa::Ending::Error) || !edges(state.node).empty()) return;
  if (!ends_if_any(Point::Status::Running, isa::Ending::Deadlock)) {
    endings_[state.node] = finished_outcomes(machine, state);
  }
}

std::vector<bool> StateSpace::can_settle() const {
  std::vector<bool> can(size());
  // Most edges lead to a later node, so going backwards needs few passes.
  for (bool changed = true; changed;) {
    changed = false;
    for (auto node = static_cast<NodeId>(size()); node-- > 0;) {
      const std::span<const Edge> out = edges(node);
      const auto helps = [&can](const Edge& edge) { return bool{can[edge.to]}; };
      if (!can[node] && (is_settled(node) || std::any_of(out.begin(), out.end(), helps))) can[node] = changed = true;
    }
  }
  return can;
}

std::vector<Action> StateSpace::path_to(NodeId node) const {
  std::vector<Action> path;
  for (; node != 0; node = nodes_[node].back.to) path.push_back(actions_[nodes_[node].back.action]);
  std::reverse(path.begin(), path.end());
  return path;
}

}  // namespace fenceline::jmm::check
