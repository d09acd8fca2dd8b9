#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/cli/playback.h"
#include "sim/report/four_orders.h"
#include "sim/report/page.h"

namespace fenceline::cli {

/// A program on a machine.
struct Subject {
  const input::Source& source;
  const input::Machine& machine;
  std::string label;  ///< what sets the program apart from others on the page, if there are any

  std::string title() const { return label.empty() ? machine.name : label + ", on " + machine.name; }
};

struct OutcomeOptions {
  ExploreOptions explore;
  std::string asked;                    ///< an outcome as `--outcome` names it, to put first
  std::size_t bytes_of_runs = 4 << 20;  ///< for each subject; further outcomes are listed with no run
};

/// The options of a search that somebody waits for: it stops at `states` unless `--max-states` says otherwise.
OutcomeOptions outcome_options(const Arguments& arguments, std::uint64_t states);

/// The listener that gives a run its tab of four orders; null for a litmus test.
std::unique_ptr<report::FourOrders> four_orders(const input::Source& source, const Playback& playback);

/// Plays a run, adds it to the page, and returns its number there.
std::size_t add_run(report::Page& page, const Subject& subject, const Playback& playback,
                    report::CycleWindow window = {});

/// Explores each subject, and adds its list of outcomes to the page, the surprising ones first, each with a run that
/// ends in it. Returns, for each subject, the run to show first, if the search found any.
std::vector<std::optional<std::size_t>> add_outcomes(report::Page& page, const std::vector<Subject>& subjects,
                                                     const OutcomeOptions& options);

}  // namespace fenceline::cli
