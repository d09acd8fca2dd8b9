#include "sim/cli/fix/forbidden.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "sim/cli/claims.h"
#include "sim/cli/outcome_name.h"
#include "sim/input/error.h"

namespace fenceline::cli {
namespace {

using input::Condition;

Condition any_of(std::vector<Condition> conditions) {
  std::vector<std::string> texts;
  for (const Condition& each : conditions) texts.push_back(each.text);
  return {fmt::to_string(fmt::join(texts, " or ")), [conditions = std::move(conditions)](const isa::Outcome& outcome) {
            return std::ranges::any_of(conditions, [&](const Condition& each) { return each.holds(outcome); });
          }};
}

Condition marked_by_jcstress(const input::Source& source) {
  return {"an outcome marked FORBIDDEN or ACCEPTABLE_INTERESTING", [&source](const isa::Outcome& outcome) {
            const std::string remark = source.remark_on(source.id_of(outcome));
            return remark.starts_with("FORBIDDEN") || remark.starts_with("ACCEPTABLE_INTERESTING");
          }};
}

Condition beyond_interleaving(const input::Source& source, const std::vector<const input::Machine*>& machines,
                              ExploreOptions options) {
  input::Machine in_order = *machines.front();
  in_order.model = in_program_order(in_order.model);
  const Exploration interleaved = explore_source(source, in_order, {options.compile, options.search});
  std::set<std::string> ids;
  for (const Reached& each : interleaved.outcomes) ids.insert(each.id);
  options.search.goal = [&source, ids](const isa::Outcome& outcome) { return !ids.contains(source.id_of(outcome)); };
  options.only_goal = true;
  const auto has_one = [&](const input::Machine* each) {
    return explore_source(source, *each, options).goal.has_value();
  };
  if (!interleaved.limit.empty() || std::ranges::none_of(machines, has_one)) {
    throw input::Error(source.text.file, 0,
                       "name the outcome to rule out with --forbid; `fenceline explore` lists them");
  }
  return {"an outcome that no interleaving gives", options.search.goal};
}

}  // namespace

Condition forbidden_by_name(const input::Source& source, const std::string& name,
                            const std::vector<const input::Machine*>& machines, ExploreOptions options) {
  const OutcomeName meant(source, name);
  // This search only settles what the name means.
  options.search.max_states = std::min<std::uint64_t>(options.search.max_states, 50'000);
  options.search.goal = [meant](const isa::Outcome& outcome) { return meant.is_met_by(outcome); };
  for (const input::Machine* machine : machines) {
    const Exploration found = explore_source(source, *machine, options);
    if (found.goal) return {name, options.search.goal};
    if (meant.find_in(found) != nullptr) break;
  }
  return {name, [meant](const isa::Outcome& outcome) { return meant.may_mean(outcome); }};
}

Condition forbidden_by_default(const input::Source& source, const std::vector<const input::Machine*>& machines,
                               const ExploreOptions& options) {
  if (source.is_java_file && source.remark_on) return marked_by_jcstress(source);
  std::vector<Condition> wrong;
  for (const Claim& each : claims_of(source)) {
    if (!report::Verdict{each.kind}.is_expectation()) return each.examples();
    if (each.kind != report::Verdict::Kind::Sometimes) wrong.push_back(each.examples());
  }
  if (wrong.empty()) return source.show ? *source.show : beyond_interleaving(source, machines, options);
  return any_of(std::move(wrong));
}

}  // namespace fenceline::cli
