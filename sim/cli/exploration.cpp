#include "sim/cli/exploration.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "sim/cli/compiler.h"
#include "sim/cli/unfound.h"

namespace fenceline::cli {
namespace {

/// Adds the outcomes of one program; for an id that is there already, the earlier outcome stands.
void add_outcomes(Exploration& found, const input::Source& source, const std::shared_ptr<const isa::Program>& program,
                  const ordering::Model& model, explore::Options options) {
  if (options.goal && source.filter) {
    options.goal = [&source, goal = options.goal](const isa::Outcome& each) {
      return source.counts(each) && goal(each);
    };
  }
  explore::Result result = explore::search(*program, model, options);
  found.states += result.states;
  if (!result.is_complete()) found.limit = result.limit;

  std::vector<Reached> all = std::move(found.outcomes);
  all.reserve(all.size() + result.outcomes.size());
  for (explore::Found& each : result.outcomes) {
    if (source.counts(each.outcome)) {
      all.push_back({source.id_of(each.outcome), std::move(each.outcome), program, std::move(each.witness)});
    } else {
      ++found.filtered;
    }
  }
  if (result.reached_goal) found.goal = all.back();

  std::vector<std::size_t> order(all.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&all](std::size_t a, std::size_t b) { return all[a].id < all[b].id; });
  found.outcomes.clear();
  found.outcomes.reserve(all.size());
  for (const std::size_t at : order) {
    const bool is_twin = !found.outcomes.empty() && found.outcomes.back().id == all[at].id;
    (is_twin ? found.twins : found.outcomes).push_back(std::move(all[at]));
  }
}

/// Marks the outcomes that the same code has when no access passes another.
void add_causes(Exploration& found, const input::Source& source, const std::shared_ptr<const isa::Program>& program,
                const ordering::Model& model, explore::Options options) {
  const ordering::Model in_order = in_program_order(model);
  options.witnesses = false;
  options.goal = nullptr;
  Exploration interleaved;
  if (in_order != model) add_outcomes(interleaved, source, program, in_order, options);
  for (Reached& each : found.outcomes) {
    if (in_order == model || std::ranges::binary_search(interleaved.outcomes, each.id, {}, &Reached::id)) {
      each.cause = report::Cause::Interleaving;
    } else if (interleaved.limit.empty()) {
      each.cause = report::Cause::Hardware;
    }
  }
}

/// Adds what only this compilation reaches.
void add_compilation(Exploration& found, const input::Source& source, const input::Machine& machine,
                     const ExploreOptions& options, Compiler& compiler, const jmm::Compilation& compilation) {
  const std::shared_ptr<const isa::Program> program = compiler.code_of(compilation);
  add_outcomes(found, source, program, machine.model, options.search);
  std::shared_ptr<const report::Compiled> compiled;
  const auto mark = [&](Reached& each) {
    if (each.program != program) return;
    if (!compiled) compiled = compiler.describe(compilation);
    each.cause = report::Cause::Compiler;
    each.compiled = compiled;
  };
  std::ranges::for_each(found.outcomes, mark);
  if (found.goal) mark(*found.goal);
  // Only the twins that a condition could tell apart are worth keeping.
  std::erase_if(found.twins, [&](const Reached& twin) {
    const auto is_same = [&](const Reached& it) { return it.program != program && it.outcome.same_as(twin.outcome); };
    return twin.program == program &&
           (is_same(*std::ranges::lower_bound(found.outcomes, twin.id, {}, &Reached::id)) || source.is_java_file);
  });
}

/// Tries compilations, the simplest first, until all are tried or none can add an outcome.
void add_compilations(Exploration& found, const input::Source& source, const input::Machine& machine,
                      const ExploreOptions& options) {
  // Effort is counted in states.
  constexpr double kEffortToCompile = 100;
  constexpr double kEffortBeforeCeiling = 20'000;
  constexpr double kLeastEffort = 300'000;
  const jmm::Jit& jit = *source.jit();
  const std::uint64_t as_written = found.states;
  const auto most_effort = options.glance ? 0 : static_cast<double>(options.search.max_states);
  const double usual_effort = 2 * static_cast<double>(as_written) + std::max(kLeastEffort, most_effort / 10);
  double effort = 0;
  double visited = 0;
  // Past the usual effort it goes on only while the end is in sight.
  const auto is_spent = [&] { return effort > usual_effort && effort * jit.count() / visited > most_effort; };
  std::optional<Unfound> unfound;
  const auto has_found_all = [&] {
    return (unfound ? *unfound : unfound.emplace(source, machine, options)).is_none(found);
  };

  Compiler compiler(source, machine, options.compile);
  const bool has_tried_all = jit.for_each_compilation([&](const jmm::Compilation& compilation) {
    if (is_spent() || (effort > kEffortBeforeCeiling && has_found_all())) return false;
    ++visited;
    if (compiler.is_repeat(compilation)) return true;
    const std::uint64_t before = found.states;
    add_compilation(found, source, machine, options, compiler, compilation);
    effort += kEffortToCompile + static_cast<double>(found.states - before);
    return !found.goal && found.limit.empty();
  });
  if (has_tried_all || found.goal || !found.limit.empty() || options.glance || has_found_all()) return;
  found.limit = fmt::format("the limit of {:.0f} compilations ({})", visited,
                            is_spent() ? "--max-states" : "a thread has too many versions");
}

}  // namespace

ordering::Model in_program_order(ordering::Model model) {
  using ordering::Rule;
  for (const Rule rule : {Rule::LoadsInOrder, Rule::StoresWaitForLoads, Rule::StoresInOrder, Rule::LoadsWaitForStores,
                          Rule::AtomicsInOneStep, Rule::LoadsCheckInvalidateQueue}) {
    model.rules.set(rule, true);
  }
  return model;
}

std::vector<Option> limit_options() {
  return {{"max-states", 0, "N", "Stop a search after this many states. Default: 20000000."},
          {"max-memory", 0, "MIB", "Stop a search at this much memory. Default: 2048."}};
}

ExploreOptions explore_options(const Arguments& arguments) {
  ExploreOptions options{compile_options(arguments)};
  if (const auto states = arguments.number("max-states", 1, 2'000'000'000)) options.search.max_states = *states;
  if (const auto mebibytes = arguments.number("max-memory", 1, 1 << 24)) options.search.max_bytes = *mebibytes << 20;
  options.jit = arguments.text("jit") == "on";
  return options;
}

bool wants_jit(const Arguments& arguments, const input::Source& source) {
  return arguments.has("jit") ? arguments.text("jit") == "on" : source.is_java_file;
}

Exploration explore_source(const input::Source& source, const input::Machine& machine, const ExploreOptions& options) {
  Exploration found;
  const std::shared_ptr<const isa::Program> program = source.compile(machine, options.compile);
  add_outcomes(found, source, program, machine.model, options.search);
  if (options.causes && found.limit.empty()) add_causes(found, source, program, machine.model, options.search);
  if (options.jit && source.java() != nullptr && found.limit.empty() && !found.goal) {
    add_compilations(found, source, machine, options);
  }
  return found;
}

}  // namespace fenceline::cli
