#include <fmt/format.h>

#include "sim/cli/impossible.h"
#include "sim/cli/outcome_name.h"
#include "sim/cli/page_outcomes.h"
#include "sim/cli/run_program.h"
#include "sim/cli/tally.h"
#include "sim/input/error.h"
#include "sim/report/compiled.h"
#include "sim/report/statistics_text.h"
#include "sim/report/terminal.h"
#include "sim/report/timeline.h"
#include "sim/report/trace_file.h"
#include "sim/run/profiler.h"

namespace fenceline::cli {
namespace {

/// Room for other outcomes' runs, such that the page of a small run stays small.
constexpr std::size_t kBytesOfOtherRuns = 80'000;
constexpr std::uint64_t kStatesForPage = 50'000;

void add_outcomes_to(report::Page& page, const Subject& subject, const Arguments& arguments) {
  OutcomeOptions options = outcome_options(arguments, kStatesForPage);
  options.explore.jit = wants_jit(arguments, subject.source);
  options.bytes_of_runs = kBytesOfOtherRuns;
  add_outcomes(page, {subject}, options);
}

std::string heading(const Playback& playback, report::TextStyle style) {
  const report::RunHeader& header = playback.header;
  const std::string title =
      fmt::format("{} on {}, {}", header.name, header.machine,
                  header.seed ? fmt::format("seed {}", *header.seed) : "steered to the outcome by timing alone");
  std::string text = report::paint(report::printable(title), report::Ink::Bold, style.colour) + '\n';
  text += report::paragraph(header.description, style);
  if (playback.compiled)
    text += "\nThe compiler has rewritten it:\n" + report::compiled_text(*playback.compiled, style);
  return text;
}

Reply play(const std::string& file, const input::Source& source, const input::Machine& machine,
           const Playback& playback, const Arguments& arguments) {
  const report::RunHeader& header = playback.header;
  const report::CycleWindow window = window_of(arguments);
  const report::TextStyle style = text_style();
  Audience audience;
  std::optional<report::Timeline> timeline;
  if (arguments.text("format", "text") == "text")
    audience.listeners.push_back(&timeline.emplace(header, style, window));
  const auto orders =
      input::extension_of(arguments.text("trace")).starts_with(".htm") ? four_orders(source, playback) : nullptr;
  if (orders) audience.listeners.push_back(orders.get());
  std::string id;
  const auto fill = [&](report::Page& page) {
    if (orders) page.runs.front().orders = orders->json(id);
    add_outcomes_to(page, {source, machine}, arguments);
  };
  const auto trace =
      arguments.has("trace") ? report::open_trace(arguments.text("trace"), header, window, fill) : nullptr;
  if (trace) audience.listeners.push_back(trace.get());
  // Its caches count whether or not it listens. Listening adds where the cycles go, and slows a long run down.
  std::optional<run::Profiler> profiler(std::in_place, *header.program, machine.config, header.layout);
  const bool has_all_counters = arguments.has("stats") || arguments.text("format") == "json";
  if (has_all_counters) audience.listeners.push_back(&*profiler);

  const run::Result result = playback.play(audience.listeners.empty() ? nullptr : &audience);
  if (result.outcome) id = source.id_of(*result.outcome);
  const report::Statistics statistics = report::program_statistics(profiler->finish(result.cycles), *header.program,
                                                                   header.layout, machine.config.cache.geometry.line);
  profiler.reset();  // or it would count the other runs of a page
  if (trace) trace->finish(id, result.cycles);

  Tally tally(file, source, machine, 1);
  report::Answer& answer = tally.answer;
  answer.cycles = result.cycles;
  answer.notes = playback.notes;
  if (has_all_counters) answer.statistics = std::make_shared<report::Statistics>(statistics);
  if (!result.outcome) {
    answer.limit = "the run was " + why_stopped(result);
    answer.notes = what_cores_wait_for(result, *header.program);
  } else if (source.counts(*result.outcome)) {
    report::Answer::Row& row = tally.add(id, *result.outcome, *header.program, 1);
    row.seed = header.seed;
    if (!timeline) row.compiled = playback.compiled;
    row.total_cycles = result.cycles;
  } else {
    answer.filtered = 1;
  }
  const Exit code = tally.finish();
  if (!timeline) return {formatted(arguments, {&answer, 1}), "", code};
  const std::string counters = has_all_counters               ? '\n' + report::statistics_text(statistics, style.width)
                               : timeline->has_heard_enough() ? '\n' + report::sharing_text(statistics)
                                                              : "";
  return {fmt::format("{}\n{}\n{}\n{}{}", heading(playback, style), timeline->table(),
                      report::run_ending_text(answer, style), timeline->story(), counters),
          "", code};
}

/// The answer for an outcome that the search did not reach.
Reply refuse(const std::string& file, const input::Source& source, const input::Machine& machine,
             const Exploration& found, const ExploreOptions& options, const Arguments& arguments) {
  const std::string asked = report::printable(arguments.text("outcome"));
  const bool is_complete = found.limit.empty();
  const std::string text = fmt::format(
      "{}: {} on {}: {}\n{}", report::printable(source.name), is_complete ? "impossible" : "unknown", machine.name,
      asked,
      is_complete ? why_impossible(source, machine, options) + what_the_compiler_adds(source, machine, options)
                  : report::incomplete_text(machine.name, found.limit) + '\n');
  const Exit code = is_complete ? Exit::Unmet : Exit::Limit;
  const std::string format = arguments.text("format", "text");
  if (format == "text") return {text, "", code};
  const report::Answer answer{.file = file,
                              .name = source.name,
                              .machine = machine.name,
                              .states = found.states,
                              .limit = found.limit,
                              .notes = {text}};
  return {format == "json" ? report::answer_json(answer) : "", text, code};
}

}  // namespace

Reply run_once(const std::string& file, const input::Source& source, const input::Machine& machine,
               const Arguments& arguments) {
  if (!arguments.has("outcome"))
    return play(file, source, machine, seeded_playback(source, machine, arguments), arguments);
  const OutcomeName name(source, arguments.text("outcome"));
  ExploreOptions options = explore_options(arguments);
  options.search.witnesses = true;
  options.search.goal = [&name](const isa::Outcome& outcome) { return name.is_met_by(outcome); };
  const Exploration found = explore_source(source, machine, options);
  if (const Reached* reached = name.find_in(found)) {
    return play(file, source, machine, steered_playback(source, machine, *reached), arguments);
  }
  options.search.goal = [&name](const isa::Outcome& outcome) { return name.may_mean(outcome); };
  return refuse(file, source, machine, found, options, arguments);
}

}  // namespace fenceline::cli
