#include "sim/cli/unfound.h"

#include <algorithm>
#include <tuple>

#include "models/jmm/jit/jit.h"

namespace fenceline::cli {
namespace {

/// A user's machine may break Java's promises, on purpose. One with a preset's rules and barriers does not.
bool keeps_promises_of_java(const input::Machine& machine) {
  static const std::vector<input::Machine> presets = [] {
    std::vector<input::Machine> all;
    for (const std::string& name : input::preset_names()) all.push_back(input::load_machine({.name = name}, {}));
    return all;
  }();
  const auto meaning_of = [](const input::Machine& each) {
    const jmm::Target& target = each.target;
    unsigned barriers = 0;
    for (std::size_t i = 0; i < target.barriers.size(); ++i) barriers |= target.barriers.at(i).pairs & (1U << i);
    return std::tuple(each.model.rules, barriers, target.acquire_release, target.exclusive_pairs,
                      target.atomics_are_barriers);
  };
  return std::ranges::find(presets, meaning_of(machine), meaning_of) != presets.end();
}

/// Whether the search has this outcome, or one that no condition can tell from it.
bool has_found(const Exploration& found, const input::Source& source, const isa::Outcome& outcome) {
  const std::string id = source.id_of(outcome);
  const auto namesake = std::ranges::lower_bound(found.outcomes, id, {}, &Reached::id);
  if (namesake == found.outcomes.end() || namesake->id != id) return false;
  const auto is_same = [&outcome](const Reached& each) { return each.outcome.same_as(outcome); };
  return source.is_java_file || is_same(*namesake) || std::ranges::any_of(found.twins, is_same);
}

}  // namespace

Unfound::Unfound(const input::Source& source, const input::Machine& machine, const ExploreOptions& options)
    : source_(source), options_(options) {
  if (keeps_promises_of_java(machine)) left_ = source.jit()->ceiling();
}

bool Unfound::is_none(const Exploration& found) {
  const auto is_settled = [&](const isa::Outcome& outcome) {
    if (options_.search.goal && options_.search.goal(outcome)) return false;
    return options_.only_goal || has_found(found, source_, outcome);
  };
  while (left_ && !left_->empty() && is_settled(left_->back())) left_->pop_back();
  return left_ && left_->empty();
}

}  // namespace fenceline::cli
