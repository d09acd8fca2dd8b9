#include "models/jmm/check/judgement.h"

#include <algorithm>

#include "models/jmm/check/interleaving.h"
#include "models/jmm/check/relaxed.h"

namespace fenceline::jmm::check {
namespace {

/// A cycle may compute a value that a further cycle needs as its guess. Values out of thin air can feed this for ever.
constexpr int kRoundsOfGuesses = 3;
/// A step of the search for a commit sequence is much cheaper than a state, and keeps nothing.
constexpr std::size_t kCommitStepsPerState = 100;
constexpr std::size_t kStatesInGlance = 20'000;

Answer unless_cut_short(bool complete) { return complete ? Answer::No : Answer::Unknown; }

std::optional<Action> action_outside_jsr133(const std::vector<Action>& actions) {
  std::set<LocationId> plain;
  for (const Action& action : actions) {
    if (is_plain(action.mode)) plain.insert(action.location);
  }
  for (const Action& action : actions) {
    const bool is_weak = action.mode == Mode::Opaque || action.mode == Mode::Acquire || action.mode == Mode::Release;
    const bool is_mixed = action.mode == Mode::Volatile && plain.contains(action.location);
    if (is_weak || is_mixed || action.mode == Mode::Barrier) return action;
  }
  return std::nullopt;
}

/// Every instruction as an action on each location that it may touch, for when no search has seen them all.
std::vector<Action> possible_actions(const Actions& actions) {
  std::vector<Action> possible;
  for (int thread = 0; thread < static_cast<int>(actions.modes.size()); ++thread) {
    for (isa::Pc pc = 0; pc < actions.modes[thread].size(); ++pc) {
      const Action action{.thread = thread, .pc = pc, .mode = actions.modes[thread][pc]};
      if (actions.touches[thread][pc].empty()) possible.push_back(action);
      for (const LocationId location : actions.touches[thread][pc]) possible.emplace_back(action).location = location;
    }
  }
  return possible;
}

bool has_waiting_loop(const Actions& actions) {
  for (std::size_t thread = 0; thread < actions.modes.size(); ++thread) {
    const std::vector<isa::Instruction>& code = actions.program.threads[thread].code;
    for (isa::Pc end = 0; end < code.size(); ++end) {
      for (isa::Pc pc = code[end].target; code[end].op == isa::Op::Branch && pc < end; ++pc) {
        if (code[pc].reads() && actions.modes[thread][pc] <= Mode::Volatile) return true;
      }
    }
  }
  return false;
}

class Judge {
 public:
  Judge(const Actions& actions, const Request& request)
      : actions_(actions),
        request_(request),
        threads_(actions, request.reduce ? std::optional(Guards(actions)) : std::nullopt) {}

  Judgement run() && {
    if (request_.races_only && threads_.cannot_race()) {
      return {.race_free = Answer::Yes, .outside = action_outside_jsr133(possible_actions(actions_))};
    }
    interleave();
    if (!request_.races_only) {
      if (!result_.outside && result_.complete && !interleaving_is_all()) relax();
      result_.waits = has_waiting_loop(actions_);
      conclude();
    }
    return std::move(result_);
  }

 private:
  /// Where happens-before orders every conflict, a read has one write to see. Only a reason needs a further search.
  bool interleaving_is_all() const { return threads_.cannot_race() && !request_.reasons; }

  void note_range(const StateSpace& space) {
    for (const Action& action : space.actions()) {
      if (action.is_plain_read() && !actions_.fields[action.location].reference) result_.range.insert(action.seen);
    }
    if (!result_.range.empty()) result_.range.insert(request_.values.begin(), request_.values.end());
  }

  /// Calls `visit` with the verdict of each ending that was asked about, and its node.
  void for_each_ending(const StateSpace& space, const std::function<void(Verdict&, NodeId)>& visit) {
    for (const auto& [node, outcomes] : space.endings()) {
      for (const isa::Outcome& outcome : outcomes) {
        if (!result_.example && outcome.ending == isa::Ending::Finished) result_.example = outcome;
        if (request_.only && !request_.only(outcome)) continue;
        const std::string id = request_.id_of(outcome);
        const Answer open = Answer::Unknown;
        visit(verdicts_.try_emplace(id, Verdict{id, outcome, open, open, open}).first->second, node);
      }
    }
  }

  /// Adds the races that the machine has sighted since the last call, in this space.
  void add_races(const Interleaving& machine, const StateSpace& space) {
    for (const Interleaving::Sighting& sighting : std::span(machine.sightings()).subspan(result_.races.size())) {
      Race race{actions_.fields[sighting.second.location].name,
                Execution(threads_.count(), space.path_to(sighting.node))};
      for (EventId id = 0; id < race.interleaving.size(); ++id) {
        const Event& event = race.interleaving[id];
        if (event.thread == sighting.thread && event.pc == sighting.pc && event.location == sighting.second.location) {
          race.first = id;
        }
      }
      race.interleaving.push(sighting.second);
      result_.races.push_back(std::move(race));
    }
  }

  void interleave() {
    Interleaving machine(threads_);
    const StateSpace space(machine, request_.max_states, request_.reduce);
    add_races(machine, space);
    // One thread's own steps may have used up the limit. A glance at every order still finds the early races.
    if (!space.complete() && !threads_.cannot_race())
      add_races(machine, StateSpace(machine, std::min(request_.max_states, kStatesInGlance), false));
    result_.complete = space.complete();
    const bool is_sure = space.complete() || threads_.cannot_race();
    result_.race_free = !result_.races.empty() ? Answer::No : is_sure ? Answer::Yes : Answer::Unknown;
    result_.outside = action_outside_jsr133(space.complete() ? space.actions() : possible_actions(actions_));
    result_.others = {
        .sc = unless_cut_short(space.complete()), .happens_before = Answer::Unknown, .jmm = Answer::Unknown};
    for_each_ending(space,
                    [](Verdict& verdict, NodeId) { verdict.sc = verdict.happens_before = verdict.jmm = Answer::Yes; });
    if (!interleaving_is_all() || !space.complete() || result_.outside) return;
    result_.others.happens_before = result_.others.jmm = Answer::No;
    note_range(space);
  }

  void relax() {
    Range range = mentioned_values(actions_, request_.values);
    if (!allow_executions_in_order(range)) return;
    std::optional<StateSpace> space;
    for (int round = 1; !space || (space->complete() && round <= kRoundsOfGuesses && add_written_values(range, *space));
         ++round) {
      space.reset();
      Relaxed machine(threads_, range);
      space.emplace(machine, request_.max_states, request_.reduce);
    }
    result_.outside = action_outside_jsr133(space->actions());
    if (result_.outside) return;
    note_range(*space);
    result_.others.happens_before = result_.others.jmm = unless_cut_short(space->complete());
    apply_causality(*space);
    if (request_.reasons && request_.only && verdicts_.empty() && space->complete()) {
      result_.others.reason = inconsistent_reason(threads_, range, request_.only, request_.max_states);
    }
  }

  /// An execution in which no read sees a later write is legal, final fields aside: commit its actions one by one, each
  /// justified by those before it. Most outcomes need no more. False if the search was cut short.
  bool allow_executions_in_order(Range& range) {
    Relaxed machine(threads_, {});
    const StateSpace space(machine, request_.max_states, request_.reduce);
    const bool freezes = std::any_of(space.actions().begin(), space.actions().end(),
                                     [](const Action& action) { return action.mode == Mode::Freeze; });
    for_each_ending(space, [&](Verdict& verdict, NodeId node) {
      verdict.happens_before = Answer::Yes;
      // The way to an endless loop leaves out the loop's own reads, which a freeze may guard.
      if (freezes && verdict.outcome.ending == isa::Ending::Stale) return;
      if (request_.reasons ? verdict.reason.has_value() : verdict.jmm == Answer::Yes) return;
      const Candidate candidate(Execution(threads_.count(), space.path_to(node)), actions_);
      if (!candidate.is_well_formed()) return;
      verdict.jmm = Answer::Yes;
      if (request_.reasons) verdict.reason = legal_reason(candidate, Reason::Kind::InOrder);
    });
    add_written_values(range, space);
    return space.complete();
  }

  void apply_causality(const StateSpace& space) {
    std::map<NodeId, std::vector<Verdict*>> open;
    for_each_ending(space, [&](Verdict& verdict, NodeId node) {
      verdict.happens_before = Answer::Yes;
      if (verdict.jmm != Answer::Yes || request_.reasons) open[node].push_back(&verdict);
    });
    if (open.empty()) return;
    const Catalogue catalogue(space, actions_, request_.max_states);
    std::size_t budget = std::min(request_.max_states, SIZE_MAX / kCommitStepsPerState) * kCommitStepsPerState;
    std::set<const Verdict*> justified;
    for (const auto& [candidate, end] : catalogue.entries) {
      for (Verdict* const verdict : open[end]) {
        if (justified.contains(verdict)) continue;
        if (auto commits = justify(candidate, catalogue, budget)) {
          justified.insert(verdict);
          verdict->jmm = Answer::Yes;
          if (request_.reasons) verdict->reason = legal_reason(candidate, Reason::Kind::Committed, std::move(*commits));
        } else if (verdict->jmm == Answer::Unknown) {
          verdict->jmm = Answer::No;
          if (request_.reasons) verdict->reason = illegal_reason(candidate);
        }
      }
    }
    if (catalogue.complete && budget > 0) return;
    for (auto& [id, verdict] : verdicts_) {
      if (verdict.jmm != Answer::No) continue;
      verdict.jmm = Answer::Unknown;
      verdict.reason.reset();
    }
  }

  void conclude() {
    const auto close = [this](Verdict& verdict) {
      if (verdict.sc == Answer::Unknown) verdict.sc = result_.others.sc;
      // A correctly synchronized program has only sequentially consistent executions, however far the search got.
      if (verdict.jmm == Answer::Unknown && result_.race_free == Answer::Yes) verdict.jmm = verdict.sc;
      if (result_.outside) verdict.happens_before = verdict.jmm = Answer::NotApplicable;
      result_.complete &= verdict.happens_before != Answer::Unknown && verdict.jmm != Answer::Unknown;
    };
    close(result_.others);
    for (auto& [id, verdict] : verdicts_) {
      close(verdict);
      if (result_.outside) verdict.reason.reset();
      if (!result_.outside || verdict.sc == Answer::Yes) result_.verdicts.push_back(std::move(verdict));
    }
    const auto rank = [](const Verdict& verdict) {
      return std::tuple(verdict.sc != Answer::Yes, verdict.jmm != Answer::Yes, verdict.outcome.ending,
                        verdict.id.size());
    };
    std::stable_sort(result_.verdicts.begin(), result_.verdicts.end(),
                     [&](const Verdict& left, const Verdict& right) { return rank(left) < rank(right); });
  }

  const Actions& actions_;
  const Request& request_;
  Threads threads_;
  std::map<std::string, Verdict> verdicts_;
  Judgement result_;
};

}  // namespace

Judgement judge(const Actions& actions, const Request& request) { return Judge(actions, request).run(); }

}  // namespace fenceline::jmm::check
