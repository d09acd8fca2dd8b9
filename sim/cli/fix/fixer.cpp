#include "sim/cli/fix/fixer.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <tuple>

#include "models/jmm/program.h"
#include "sim/cli/compiler.h"
#include "sim/cli/fix/cost.h"
#include "sim/explore/repair.h"

namespace fenceline::cli {
namespace {

using report::Fix;
using MachineList = std::vector<const input::Machine*>;

constexpr std::uint64_t kFewStates = 2000;

/// The machine as if each barrier ordered no more than its name says. A repair that is sought here does not lean on
/// `LoadStore` happening to become the same instruction as `LoadLoad`.
input::Machine with_exact_barriers(input::Machine machine) {
  jmm::Target& target = machine.target;
  for (std::size_t i = 0; i < target.barriers.size(); ++i) target.barriers.at(i).pairs &= 1 << i;
  target.fences.clear();
  for (isa::Pairs pairs = 1; pairs <= isa::kAllPairs; ++pairs) target.fences.push_back({"", pairs});
  return machine;
}

/// The goal reads an outcome's values by their positions, which a change of the text must therefore keep.
bool observes_the_same(const input::Source& one, const input::Source& other) {
  if (one.java() == nullptr) return true;
  const auto is_same = [](const isa::Observation& a, const isa::Observation& b) {
    return a.thread == b.thread && a.any == b.any && a.name == b.name;
  };
  return std::ranges::equal(one.java()->data.observations, other.java()->data.observations, is_same);
}

class Fixer {
 public:
  explicit Fixer(const FixRequest& request) : request_(request), editor_(request.editor) {
    for (const input::Remedies& remedies : editor_.places) {
      explore::Grades& grades = places_.emplace_back();
      for (const input::Remedy& each : remedies) grades.push_back({each.effects, each.weight});
    }
    if (request.source.java() == nullptr) return;
    exact_.reserve(request.machines.size());
    for (const input::Machine* each : request.machines)
      exact_list_.push_back(&exact_.emplace_back(with_exact_barriers(*each)));
  }

  Fix run() {
    for (const input::Machine* machine : request_.machines)
      fix_.machines.push_back({machine->name, is_possible_on(*machine)});
    if (std::ranges::none_of(fix_.machines, &Fix::Machine::possible) && fix_.limit.empty()) {
      find_unneeded();
    } else if (judge(request_.machines)(strongest(places_.size()))) {
      find_repairs();
    } else {
      find_why_not();
    }
    return std::move(fix_);
  }

 private:
  bool is_possible_on(const input::Machine& machine) {
    ExploreOptions brief = options_;
    brief.search.max_states = std::min(brief.search.max_states, kFewStates);
    const Exploration found = explore_source(request_.source, machine, brief);
    if (found.states >= brief.search.max_states) approach_ = explore::Approach::FromAbove;
    last_reached_ = found.goal ? std::optional(found.goal->id) : std::nullopt;
    if (!found.goal && !found.limit.empty()) {
      // What can happen with more barriers can happen without them, and is found much sooner.
      explore::Repair repair = strongest(places_.size());
      options_.glance = options_.jit;
      for (std::size_t place = 0; rules_out(repair, machine) && place < repair.size(); ++place) repair[place] = 0;
      options_.glance = false;
      if (!last_reached_) rules_out(repair, machine);
    }
    if (last_reached_) fix_.example = *last_reached_;
    return last_reached_.has_value();
  }

  std::unique_ptr<input::Source> changed(const input::Changes& changes) const {
    const input::Text& text = request_.source.text;
    return editor_.read({text.file, input::edited(text.contents, editor_.edits_for(changes))});
  }

  /// A search that is cut short proves nothing.
  bool rules_out(const input::Changes& changes, const input::Machine& machine) {
    const auto source = changed(changes);
    if (!observes_the_same(*source, request_.source)) {
      fix_.limit = "a change that alters which values an outcome holds";
      return false;
    }
    const Exploration found = explore_source(*source, machine, options_);
    if (found.goal) last_reached_ = found.goal->id;
    if (!found.goal && !found.limit.empty()) fix_.limit = found.limit;
    return !found.goal && found.limit.empty();
  }

  bool rules_out(const explore::Repair& repair, const input::Machine& machine) {
    const auto [verdict, is_new] = verdicts_.try_emplace({&machine, repair, options_.glance});
    if (is_new) verdict->second = rules_out(changes_of(repair), machine);
    return verdict->second;
  }

  input::Changes changes_of(const explore::Repair& repair) const {
    input::Changes changes;
    for (std::size_t place = 0; place < repair.size(); ++place) {
      if (repair[place] != 0) changes.push_back(&editor_.places[place][repair[place]].change);
    }
    return changes;
  }

  explore::Repair strongest(std::size_t places) const {
    explore::Repair repair;
    for (std::size_t place = 0; place < places; ++place) repair.push_back(places_[place].size() - 1);
    return repair;
  }

  std::function<bool(const explore::Repair&)> judge(const MachineList& machines) {
    return [this, &machines](explore::Repair repair) {
      repair.resize(places_.size());
      // The weakest of a list of presets comes last, and is the likeliest to fail.
      return std::all_of(machines.rbegin(), machines.rend(), [&](auto* each) { return rules_out(repair, *each); });
    };
  }

  bool rules_out_on_all(const input::Changes& changes) {
    return std::ranges::all_of(request_.machines, [&](auto* each) { return rules_out(changes, *each); });
  }

  input::Changes unneeded(bool glance) {
    options_.glance = glance;
    input::Changes gone;
    for (const input::Change& removal : editor_.removals) {
      gone.push_back(&removal);
      if (!rules_out_on_all(gone)) gone.pop_back();
    }
    options_.glance = false;
    return gone;
  }

  void find_unneeded() {
    fix_.verdict = Fix::Verdict::Impossible;
    fix_.program = request_.source.text.contents;
    const input::Changes gone = unneeded(options_.jit);
    fix_.unneeded = steps_of(options_.jit && !gone.empty() && !rules_out_on_all(gone) ? unneeded(false) : gone);
  }

  void find_why_not() {
    if (fix_.limit.empty()) fix_.verdict = Fix::Verdict::NoRemedy;
    fix_.example = last_reached_.value_or(fix_.example);
    ExploreOptions options{request_.options.compile, request_.options.search};
    for (const input::Machine* each : request_.machines) {
      input::Machine machine = *each;
      machine.model = in_program_order(machine.model);
      const Exploration found = explore_source(request_.source, machine, options);
      if (!found.goal && !found.limit.empty()) {
        fix_.verdict = Fix::Verdict::Unknown;
        fix_.limit = found.limit;
      }
      if (!found.goal) continue;
      fix_.verdict = Fix::Verdict::Interleaving;
      fix_.example = found.goal->id;
      fix_.limit.clear();
      return;
    }
  }

  /// The lightest repairs that change only the first `count` places.
  std::vector<explore::Repair> candidates(std::size_t count, std::size_t wanted, bool glance) {
    options_.glance = glance;
    const std::vector<explore::Grades> places(places_.begin(), places_.begin() + static_cast<std::ptrdiff_t>(count));
    const bool is_exact = !exact_.empty() && judge(exact_list_)(strongest(count));
    std::vector<explore::Repair> all =
        explore::lightest_repairs(places, judge(is_exact ? exact_list_ : request_.machines), wanted, approach_);
    for (explore::Repair& each : all) {
      if (is_exact) each = explore::minimal_repair(places, judge(request_.machines), each, approach_);
      each.resize(places_.size());
    }
    options_.glance = false;
    return all;
  }

  /// The search infers some verdicts from others. What is printed has been explored itself, in full.
  void search(std::size_t count, std::size_t wanted, std::vector<explore::Repair>& found) {
    const auto is_proven = judge(request_.machines);
    std::vector<explore::Repair> all = candidates(count, wanted, options_.jit);
    if (options_.jit && std::ranges::none_of(all, is_proven)) all = candidates(count, wanted, false);
    for (explore::Repair& each : all) {
      if (std::ranges::find(found, each) == found.end() && is_proven(each)) found.push_back(std::move(each));
    }
  }

  void find_repairs() {
    std::vector<explore::Repair> found;
    search(places_.size(), request_.repairs, found);
    // `volatile` is what a Java programmer would write, so it is listed even where fences are cheaper.
    if (editor_.declarations > 0 && judge(request_.machines)(strongest(editor_.declarations))) {
      search(editor_.declarations, 1, found);
    }
    if (found.empty()) return;
    for (const explore::Repair& each : found) fix_.repairs.push_back(described(changes_of(each)));
    std::ranges::stable_sort(fix_.repairs, {}, [](const Fix::Repair& each) { return total_of(each.cycles); });
    input::Changes everywhere;
    for (const input::Change& each : editor_.full_barriers) everywhere.push_back(&each);
    fix_.unchanged = cycles_of(request_.source, request_.machines, request_.options.compile);
    fix_.full_barriers = cycles_of(*changed(everywhere), request_.machines, request_.options.compile);
    fix_.verdict = Fix::Verdict::Repaired;
  }

  Fix::Repair described(const input::Changes& changes) const {
    const auto source = changed(changes);
    return {steps_of(changes), source->text.contents,
            input::unified_diff(request_.source.text, editor_.edits_for(changes)),
            cycles_of(*source, request_.machines, request_.options.compile)};
  }

  static std::vector<Fix::Step> steps_of(const input::Changes& changes) {
    std::vector<Fix::Step> steps;
    for (const input::Change* each : changes) steps.push_back({each->line, each->summary});
    return steps;
  }

  const FixRequest& request_;
  const input::Editor& editor_;
  std::vector<explore::Grades> places_;
  std::vector<input::Machine> exact_;
  MachineList exact_list_;
  /// A change with many compilations takes seconds to prove, so changes are first sought at a glance.
  ExploreOptions options_ = request_.options;
  std::map<std::tuple<const input::Machine*, explore::Repair, bool>, bool> verdicts_;
  explore::Approach approach_ = explore::Approach::Direct;
  std::optional<std::string> last_reached_;
  Fix fix_;
};

}  // namespace

isa::Pairs reordered_pairs(const MachineList& machines) {
  int pairs = 0;
  for (const input::Machine* machine : machines) {
    const ordering::Model& model = machine->model;
    if (model.shows_stale_lines()) pairs |= isa::kLoadLoad | isa::kStoreLoad;
    pairs |= unordered_pairs(model.rules);
  }
  return static_cast<isa::Pairs>(pairs);
}

Fix find_fix(const FixRequest& request) { return Fixer(request).run(); }

}  // namespace fenceline::cli
