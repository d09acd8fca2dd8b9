#include "sim/cli/page_outcomes.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "sim/cli/impossible.h"
#include "sim/cli/outcome_name.h"
#include "sim/cli/tally.h"
#include "sim/cli/trials.h"

namespace fenceline::cli {
namespace {

using input::Condition;
using report::Cause;
using Test = std::function<bool(const isa::Outcome&)>;

constexpr std::size_t kMostRows = 500;
constexpr std::size_t kMostImpossible = 8;
constexpr std::uint64_t kMostSeeds = 4000;
constexpr std::uint64_t kMostTrialEvents = 1'000'000;

/// The outcomes that the user, and then the input's author, had in mind.
std::vector<Condition> interests_of(const input::Source& source, const std::string& asked) {
  std::vector<Condition> all;
  const auto add = [&all](Condition condition) {
    if (std::ranges::find(all, condition.text, &Condition::text) == all.end()) all.push_back(std::move(condition));
  };
  if (!asked.empty())
    add({asked, [name = OutcomeName(source, asked)](const auto& each) { return name.may_mean(each); }});
  if (source.show) add(*source.show);
  for (const Claim& each : claims_of(source)) add(each.examples());
  return all;
}

/// The plainest of many seeded runs for each outcome. A steered run does one thing at a time, so where the machine gets
/// there by itself that is the better picture, and its cycles can be compared with another's.
std::map<std::string, Trial> plainest_runs(const Subject& subject, const isa::Program& program) {
  std::map<std::string, Trial> plainest;
  try_seeds(program, subject.machine.config, kMostTrialEvents, [&](const isa::Outcome& outcome, const Trial& trial) {
    if (subject.source.counts(outcome)) {
      Trial& best = plainest.try_emplace(subject.source.id_of(outcome), trial).first->second;
      best = std::min(best, trial);
    }
    return trial.seed < kMostSeeds;
  });
  return plainest;
}

std::string note_for(const input::Source& source, const Reached& reached) {
  const std::string own = note_on(source, reached.id, reached.outcome, *reached.program);
  const std::string cause = reached.cause == Cause::Hardware   ? "no interleaving gives this"
                            : reached.cause == Cause::Compiler ? "needs a compiler's rewrite"
                                                               : "";
  return cause + (cause.empty() || own.empty() ? "" : "; ") + own;
}

/// One subject's outcomes.
class Listing {
 public:
  Listing(const Subject& subject, const OutcomeOptions& options)
      : subject_(subject),
        options_(options),
        interests_(interests_of(subject.source, options.asked)),
        program_(subject.source.compile(subject.machine, options.explore.compile)),
        found_(explore_source(subject.source, subject.machine, options.explore)) {}

  report::Page::Outcomes list(report::Page& page, const std::vector<Listing>& all) const {
    const std::string& machine = subject_.machine.name;
    report::Page::Outcomes list{subject_.title(),
                                found_.limit.empty() ? "" : report::incomplete_text(machine, found_.limit)};
    // An --outcome that speaks of a value that no outcome holds is a mistake, which this throws for.
    if (!options_.asked.empty() && !reaches(interests_.front().holds)) {
      OutcomeName(subject_.source, options_.asked).find_in(found_);
    }
    add_possible(page, list);
    if (!found_.limit.empty()) return list;
    const std::vector<Condition> missing = impossible(all);
    std::vector<report::Page::Outcome> rows;
    for (const Condition& each : missing) {
      ExploreOptions explore = options_.explore;
      explore.search.goal = each.holds;
      rows.push_back({.id = each.text,
                      .note = "impossible",
                      .why = why_impossible(subject_.source, subject_.machine, explore),
                      .possible = false});
    }
    const auto first_plain = std::ranges::find(list.rows, false, &report::Page::Outcome::surprising);
    list.rows.insert(first_plain, rows.begin(), rows.end());
    return list;
  }

 private:
  static bool is_surprising(const Reached& reached) {
    return reached.cause.value_or(Cause::Interleaving) != Cause::Interleaving ||
           reached.outcome.ending != isa::Ending::Finished;
  }

  void add_possible(report::Page& page, report::Page::Outcomes& list) const {
    const auto seeded = plainest_runs(subject_, *program_);
    const auto rank = [&](const Reached* each) {
      const auto interest =
          std::ranges::find_if(interests_, [each](const auto& it) { return it.holds(each->outcome); });
      const bool is_asked = !options_.asked.empty() && interest == interests_.begin();
      const auto run = seeded.find(each->id);
      return std::tuple(!is_asked, !is_surprising(*each), interest - interests_.begin(),
                        run == seeded.end() ? kLongestTrial : run->second.cycles);
    };
    std::vector<std::pair<decltype(rank(nullptr)), const Reached*>> ranked;
    for (const Reached& each : found_.outcomes) ranked.emplace_back(rank(&each), &each);
    std::ranges::sort(ranked);
    list.left_out = ranked.size() - std::min(ranked.size(), kMostRows);
    ranked.resize(ranked.size() - list.left_out);

    std::size_t bytes = 0;
    for (const auto& [order, each] : ranked) {
      report::Page::Outcome& row = list.rows.emplace_back(report::Page::Outcome{
          .id = each->id, .note = note_for(subject_.source, *each), .surprising = is_surprising(*each)});
      if (bytes >= options_.bytes_of_runs) continue;
      const auto run = seeded.find(each->id);
      row.run = add_run(page, subject_,
                        run == seeded.end() ? steered_playback(subject_.source, subject_.machine, *each)
                                            : playback_of_seed(subject_.source, subject_.machine, program_,
                                                               run->second.seed, kLongestTrial));
      const std::string& stream = page.runs.back().stream;
      bytes += stream.size() - stream.find('\n');  // runs share their first line
      bytes += page.runs.back().orders.size();
    }
  }

  bool reaches(const Test& holds) const {
    const auto any = [&](const std::vector<Reached>& all) {
      return std::ranges::any_of(all, holds, &Reached::outcome);
    };
    return any(found_.outcomes) || any(found_.twins);
  }

  /// What the input asks about and what other subjects have, as far as this one has not.
  std::vector<Condition> impossible(const std::vector<Listing>& all) const {
    std::vector<Condition> missing;
    std::vector<const Reached*> elsewhere;
    for (const Listing& other : all) {
      const auto name = &isa::Observation::name;
      if (!std::ranges::equal(program_->observations, other.program_->observations, {}, name, name)) continue;
      for (const Reached& each : other.found_.outcomes) {
        const bool is_known = std::ranges::binary_search(found_.outcomes, each.id, {}, &Reached::id) ||
                              std::ranges::find(missing, each.id, &Condition::text) != missing.end();
        if (is_known || missing.size() == kMostImpossible) continue;
        elsewhere.push_back(&each);
        missing.push_back({each.id, [this, &each](const auto& it) { return subject_.source.id_of(it) == each.id; }});
      }
    }
    for (const Condition& each : interests_) {
      const bool is_listed = std::ranges::any_of(elsewhere, each.holds, &Reached::outcome);
      if (!is_listed && !reaches(each.holds)) missing.insert(missing.begin(), each);
    }
    return missing;
  }

  const Subject& subject_;
  const OutcomeOptions& options_;
  std::vector<Condition> interests_;
  std::shared_ptr<const isa::Program> program_;
  Exploration found_;
};

}  // namespace

OutcomeOptions outcome_options(const Arguments& arguments, std::uint64_t states) {
  OutcomeOptions options{explore_options(arguments)};
  options.explore.causes = options.explore.search.witnesses = true;
  if (!arguments.has("max-states")) options.explore.search.max_states = states;
  return options;
}

std::unique_ptr<report::FourOrders> four_orders(const input::Source& source, const Playback& playback) {
  if (source.java() == nullptr) return nullptr;
  return std::make_unique<report::FourOrders>(playback.header, *source.java(), playback.compiled.get());
}

std::size_t add_run(report::Page& page, const Subject& subject, const Playback& playback, report::CycleWindow window) {
  const std::unique_ptr<report::FourOrders> orders = four_orders(subject.source, playback);
  std::string id;
  const auto play = [&](report::Trace& trace) {
    Audience audience;
    audience.listeners = {&trace};
    if (orders) audience.listeners.push_back(orders.get());
    const run::Result result = playback.play(&audience);
    if (result.outcome) id = subject.source.id_of(*result.outcome);
    trace.finish(id, result.cycles);
  };
  page.runs.push_back({subject.label, report::record(playback.header, play, window)});
  if (orders) page.runs.back().orders = orders->json(id);
  return page.runs.size() - 1;
}

std::vector<std::optional<std::size_t>> add_outcomes(report::Page& page, const std::vector<Subject>& subjects,
                                                     const OutcomeOptions& options) {
  std::vector<Listing> listings;
  listings.reserve(subjects.size());
  for (const Subject& subject : subjects) listings.emplace_back(subject, options);
  std::vector<std::optional<std::size_t>> first_runs;
  for (const Listing& listing : listings) {
    const std::size_t first = page.runs.size();
    page.outcomes.push_back(listing.list(page, listings));
    first_runs.push_back(page.runs.size() > first ? std::optional(first) : std::nullopt);
  }
  return first_runs;
}

}  // namespace fenceline::cli
