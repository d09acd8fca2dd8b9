#include <fmt/core.h>

#include "sim/cli/batch.h"
#include "sim/cli/fix/fixer.h"
#include "sim/cli/fix/forbidden.h"
#include "sim/cli/page_outcomes.h"
#include "sim/cli/tally.h"
#include "sim/input/error.h"
#include "sim/report/output_file.h"

namespace fenceline::cli {
namespace {

using report::Fix;

constexpr std::uint64_t kDefaultRepairs = 3;
constexpr std::uint64_t kMostRepairs = 50;
constexpr std::uint64_t kStatesOfPage = 500'000;

bool is_java(const std::string& path) { return input::extension_of(path) == ".java"; }
bool is_scenario(const std::string& path) { return input::extension_of(path).starts_with(".y"); }

/// The run that reaches the outcome, beside a run of the repaired program on the same machine.
void save_comparison(const Arguments& arguments, const FixRequest& request, const Fix& fix) {
  const auto where = std::ranges::find_if(fix.machines, &Fix::Machine::possible) - fix.machines.begin();
  const input::Machine& machine = *request.machines.at(static_cast<std::size_t>(where));
  ExploreOptions options = request.options;
  options.search.witnesses = true;
  const Reached reached = explore_source(request.source, machine, options).goal.value();
  const auto repaired = request.editor.read({request.source.text.file, fix.program});
  const std::vector<Subject> subjects{{request.source, machine, "before"}, {*repaired, machine, "after"}};
  OutcomeOptions listing = outcome_options(arguments, kStatesOfPage);
  listing.explore.jit = options.jit;
  report::Page page;
  const std::optional<std::size_t> after = add_outcomes(page, subjects, listing).back();
  // A steered run is slow, and beside the repaired program's would make barriers look like a gain.
  const std::vector<report::Page::Outcome>& rows = page.outcomes.front().rows;
  const auto listed = std::ranges::find_if(rows, [&](const auto& row) { return row.id == reached.id && row.run; });
  page.shown = {listed != rows.end() ? *listed->run
                                     : add_run(page, subjects[0], steered_playback(request.source, machine, reached)),
                after ? *after : add_run(page, subjects[1], seeded_playback(*repaired, machine, arguments))};
  page.panels.push_back(report::table_panel(
      "Repairs",
      fmt::format("Each repair rules out {}. The run shown is of repair {}. The figures are mean cycles.", fix.outcome,
                  fix.chosen + 1),
      report::fix_table(fix)));
  report::save_page(arguments.text("trace"), page);
}

void choose_repair(Fix& fix, const Arguments& arguments) {
  fix.chosen = arguments.number("choose", 1, kMostRepairs).value_or(1) - 1;
  if (fix.chosen >= fix.repairs.size()) {
    throw input::Error(fix.file, 0, fmt::format("--choose: only {} repair(s) were found", fix.repairs.size()));
  }
  fix.program = fix.repairs[fix.chosen].program;
}

Reply fix_one(const std::string& file, const Arguments& arguments, Machines& all_machines) {
  const input::ReadOptions read = read_options(arguments);
  const auto source = load_program(file, read);
  if (arguments.has("output") && is_java(source->text.file) && is_scenario(arguments.text("output"))) {
    throw input::Error(file, 0,
                       fmt::format("the repair is of {}, so --output must name a .java file", source->text.file));
  }
  const std::vector<const input::Machine*> machines = all_machines.all_for(*source);
  ExploreOptions options = explore_options(arguments);
  options.jit = source->java() != nullptr && wants_jit(arguments, *source);
  const input::Condition forbidden = arguments.has("forbid")
                                         ? forbidden_by_name(*source, arguments.text("forbid"), machines, options)
                                         : forbidden_by_default(*source, machines, options);
  options.search.goal = forbidden.holds;
  options.only_goal = true;
  const isa::Pairs reordered = options.jit ? isa::kAllPairs : reordered_pairs(machines);
  const auto editor = source->java() == nullptr ? input::litmus_editor(*source, reordered)
                                                : input::java_editor(*source, reordered, file, read);
  const FixRequest request{*source, *editor, machines, options,
                           arguments.number("repairs", 1, kMostRepairs).value_or(kDefaultRepairs)};
  Fix fix = find_fix(request);
  fix.file = file;
  fix.name = source->name;
  fix.outcome = forbidden.text;
  fix.jit = options.jit;
  fix.is_java = is_java(source->text.file);

  Reply reply{.code = fix.limit.empty() ? Exit::Done : Exit::Limit};
  const bool is_repaired = fix.verdict == Fix::Verdict::Repaired;
  if (is_repaired) choose_repair(fix, arguments);
  if (arguments.has("trace") && is_repaired && std::ranges::any_of(fix.machines, &Fix::Machine::possible)) {
    save_comparison(arguments, request, fix);
  } else if (arguments.has("trace")) {
    reply.errors += fmt::format("fenceline: there is no {} to show, so {} was not written\n",
                                is_repaired ? "run with the outcome" : "repair", arguments.text("trace"));
  }
  if (arguments.has("output") && fix.program.empty()) {
    reply.errors += fmt::format("fenceline: there is no repair, so {} was not written\n", arguments.text("output"));
  } else if (arguments.has("output")) {
    report::save_file(arguments.text("output"), input::saved_as_original({source->text.file, fix.program}));
  }
  reply.out = arguments.text("format") == "json" ? report::fix_json(fix) : report::fix_text(fix, text_style());
  return reply;
}

Exit fix(const Arguments& arguments) {
  const std::vector<std::string> inputs = inputs_of(arguments);
  if (inputs.size() > 1 && (arguments.has("output") || arguments.has("trace"))) {
    throw input::Error("", 0, "--output and --trace take one input");
  }
  if (arguments.has("trace") && input::extension_of(arguments.text("trace")) != ".html") {
    throw input::Error(arguments.text("trace"), 0, "`fix` saves a page, whose name ends in .html");
  }
  Machines machines(arguments);
  return answer_each(arguments, inputs, [&](const std::string& file) { return fix_one(file, arguments, machines); });
}

}  // namespace

Command fix_command() {
  std::vector<Option> options{
      {"forbid", 0, "ID", "The outcome to rule out, or a condition. Default: the input's `exists` or `never`."},
      machines_option(),
      set_option(),
      {"repairs", 0, "N", "How many repairs to look for. Default: 3."},
      {"choose", 0, "N", "The repair to print as a diff, to save and to draw. Default: 1, the cheapest."},
      {"output", 'o', "FILE", "Save the repaired program, over the input if it is that."},
      {"trace", 0, "FILE", "Save an .html page with a run before and after, side by side."},
      jit_option(),
      strategy_option(),
      thread_option(),
      class_option(),
      jobs_option(),
      format_option({"text", "json"})};
  for (const Option& each : limit_options()) options.push_back(each);
  return {"fix",
          "INPUT...",
          "Find the cheapest barriers that rule an outcome out.",
          options,
          {"fix message-passing", "fix store-buffering -m x86-tso,armv8 --trace before-after.html",
           "fix FILE --forbid STALE -o FILE"},
          fix};
}

}  // namespace fenceline::cli
