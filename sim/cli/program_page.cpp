#include "sim/cli/program_page.h"

#include <fmt/core.h>

#include <algorithm>

#include "sim/cli/trials.h"
#include "sim/input/error.h"
#include "sim/report/statistics_text.h"
#include "sim/run/profiler.h"
#include "sim/run/sampler.h"

namespace fenceline::cli {
namespace {

constexpr std::uint64_t kStates = 200'000;
constexpr hardware::Cycle kCyclesOfLongRun = 2000;

/// Whether it is still at work when a trial ends, rather than asleep or spinning.
bool runs_long(const Subject& subject, const input::CompileOptions& options) {
  constexpr std::uint64_t kManyStores = 1000;
  const std::shared_ptr<const isa::Program> program = subject.source.compile(subject.machine, options);
  run::Sampler sampler(*program, subject.machine.config, kLongestTrial);
  run::Profiler profiler(*program, subject.machine.config, sampler.layout());
  const run::Result result = sampler.run(1);
  return !result.outcome && profiler.finish(result.cycles).total().writes > kManyStores;
}

class Composer {
 public:
  Composer(const std::vector<Subject>& subjects, const Arguments& arguments, std::vector<std::string>& limits)
      : subjects_(subjects), arguments_(arguments), limits_(limits), options_(outcome_options(arguments, kStates)) {
    options_.explore.jit = wants_jit(arguments, subjects.front().source);
    options_.asked = arguments.text("outcome");
    // Of many machines, the strongest and the weakest.
    if (subjects.size() > 1) sides_.push_back(subjects.size() - 1);
  }

  report::Page compose() && {
    const bool has_window = arguments_.has("from") || arguments_.has("to");
    const bool is_one_run = has_window || arguments_.has("seed");
    if (is_one_run && arguments_.has("outcome")) {
      throw input::Error("", 0, "--outcome does not go together with --seed, --from or --to");
    }
    const bool is_long = !arguments_.has("outcome") && std::ranges::any_of(sides_, [this](std::size_t side) {
      return runs_long(subjects_[side], options_.explore.compile);
    });
    if (is_long) {
      show_long_runs(has_window ? window_of(arguments_) : report::CycleWindow{.to = kCyclesOfLongRun});
      if (most_stores_ > options_.explore.search.max_states) return without_search();
    }
    const auto first_runs = add_outcomes(page_, subjects_, options_);
    for (std::size_t at = page_.shown.size(); at < sides_.size(); ++at) {
      if (const std::optional<std::size_t> first = first_runs[sides_[at]]; first && !is_one_run) {
        page_.shown.push_back(*first);
      } else {
        show_seeded_run(subjects_[sides_[at]], window_of(arguments_));
      }
    }
    for (const report::Page::Outcomes& list : page_.outcomes) {
      if (!list.notice.empty()) limits_.push_back(list.notice);
    }
    return std::move(page_);
  }

 private:
  coherence::Summary show_seeded_run(const Subject& subject, report::CycleWindow window) {
    Playback playback = seeded_playback(subject.source, subject.machine, arguments_);
    run::Result result;
    playback.play = [&result, play = playback.play](hardware::Listener* listener) { return result = play(listener); };
    run::Profiler profiler(*playback.header.program, subject.machine.config, playback.header.layout);
    page_.shown.push_back(add_run(page_, subject, playback, window));
    coherence::Summary summary = profiler.finish(result.cycles);
    if (result.outcome) {
      most_stores_ = std::max(most_stores_, summary.total().writes);
    } else {
      limits_.push_back(fmt::format("No outcome: the run was {}.", why_stopped(result)));
    }
    return summary;
  }

  /// What such a run has to teach is in its counters.
  void show_long_runs(report::CycleWindow window) {
    std::vector<std::pair<std::string, coherence::Summary>> counted;
    for (const std::size_t side : sides_) {
      counted.emplace_back(subjects_[side].title(), show_seeded_run(subjects_[side], window));
    }
    page_.panels.push_back(
        report::table_panel("Counters", "Of the whole run, over all cores. `fenceline run --stats` has every counter.",
                            report::sharing_table(counted)));
  }

  /// A search takes a state for each store, so it could not even follow that one run.
  report::Page without_search() {
    page_.outcomes.push_back(
        {"Not searched", fmt::format("A run makes {} stores, and a search may have only {} states (--max-states).",
                                     most_stores_, options_.explore.search.max_states)});
    return std::move(page_);
  }

  const std::vector<Subject>& subjects_;
  const Arguments& arguments_;
  std::vector<std::string>& limits_;
  OutcomeOptions options_;
  std::vector<std::size_t> sides_{0};  ///< the subjects that the page opens with
  report::Page page_{.shown = {}};
  std::uint64_t most_stores_ = 0;  ///< of the runs shown that ended
};

}  // namespace

report::Page page_of(const std::vector<Subject>& subjects, const Arguments& arguments,
                     std::vector<std::string>& limits) {
  return Composer(subjects, arguments, limits).compose();
}

}  // namespace fenceline::cli
