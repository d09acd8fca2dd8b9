#include "models/jmm/jit/ceiling.h"

#include <algorithm>
#include <set>
#include <utility>

#include "models/jmm/check/relaxed.h"

namespace fenceline::jmm::jit {
namespace {

using check::NodeId;
using check::StateSpace;

constexpr std::size_t kMostStates = 200'000;  ///< in all rounds together
constexpr int kMostRounds = 16;

/// Makes plain what is weaker than volatile, and every other access of those variables, which only adds outcomes.
/// Returns false if that would split an update.
bool weaken(Program& program) {
  std::set<Value> weak;
  bool has_update = false;
  const auto weaken_one = [&](Statement& it) {
    if (!it.accesses() || it.mode > Mode::Volatile) return;
    const std::vector<Value>& touches = it.site->touches;
    if (it.mode == Mode::Volatile && std::ranges::none_of(touches, [&](Value at) { return weak.contains(at); })) return;
    has_update |= it.kind != Statement::Kind::Read && it.kind != Statement::Kind::Write;
    weak.insert(touches.begin(), touches.end());
    if (!is_plain(it.mode)) it.mode = Mode::Plain;
  };
  for (std::size_t known = SIZE_MAX; std::exchange(known, weak.size()) != weak.size();) {
    for (Thread& thread : program.threads) for_each_statement(thread.body, weaken_one);
  }
  return !has_update;
}

/// Whether some path has more than so many racing writes of a computed value.
bool has_more_computed_writes(const StateSpace& space, const check::Threads& threads, int count) {
  std::vector<int> most(space.size());
  for (bool changed = true; std::exchange(changed, false);) {
    for (NodeId node = 0; node < space.size(); ++node) {
      for (const StateSpace::Edge& edge : space.edges(node)) {
        const check::Action& action = space.actions()[edge.action];
        const bool counts = action.is_plain_write() && action.may_race && threads.instruction(action).a.is_register();
        const int writes = most[node] + (counts ? 1 : 0);
        if (writes > count) return true;
        changed |= writes > most[edge.to];
        most[edge.to] = std::max(most[edge.to], writes);
      }
    }
  }
  return false;
}

std::vector<isa::Outcome> outcomes_in(const StateSpace& space) {
  std::vector<isa::Outcome> all;
  std::set<std::pair<isa::Ending, std::vector<Value>>> seen;
  for (const auto& [node, outcomes] : space.endings()) {
    for (const isa::Outcome& each : outcomes) {
      if (seen.emplace(each.ending, each.values).second) all.push_back(each);
    }
  }
  return all;
}

}  // namespace

// A read may guess the value of a later write. Each round adds the values that the last one wrote, so round n has every
// value that comes of a chain of n computed writes. No machine makes a value from itself, so no chain has a write
// twice.
std::optional<std::vector<isa::Outcome>> ceiling_of(Program program) {
  if (!weaken(program)) return std::nullopt;
  const Actions actions = actions_of(program);
  check::Threads threads(actions, check::Guards(actions));
  check::Range guesses = check::mentioned_values(actions, {});
  std::size_t states = 0;
  for (int round = 0; round <= kMostRounds && states < kMostStates; ++round) {
    check::Relaxed machine(threads, guesses);
    const StateSpace space(machine, kMostStates - states);
    if (!space.complete()) break;
    if (!add_written_values(guesses, space) || !has_more_computed_writes(space, threads, round)) {
      return outcomes_in(space);
    }
    states += space.size();
  }
  return std::nullopt;
}

}  // namespace fenceline::jmm::jit
