#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <charconv>

#include "models/jmm/program.h"
#include "sim/cli/batch.h"
#include "sim/cli/outcome_name.h"
#include "sim/input/error.h"
#include "sim/report/check/findings.h"

namespace fenceline::cli {
namespace {

using jmm::check::Verdict;
using report::check::Findings;

/// The numbers in an id or a condition, but not those in a name such as `r1`.
std::vector<isa::Value> numbers_in(const std::string& text) {
  std::vector<isa::Value> numbers;
  const char* const end = text.data() + text.size();
  for (const char* next = text.data(); next < end; ++next) {
    isa::Value value = 0;
    const auto [stop, error] = std::from_chars(next, end, value);
    if (error != std::errc{}) continue;
    if (next == text.data() || std::isalpha(static_cast<unsigned char>(next[-1])) == 0) numbers.push_back(value);
    next = stop - 1;
  }
  return numbers;
}

/// The findings on one input.
class Check {
 public:
  Check(const Arguments& arguments, const std::string& file)
      : arguments_(arguments), source_(load_program(file, read_options(arguments))) {
    const jmm::Program* program = source_->java();
    if (program == nullptr) {
      throw input::Error(file, 0, "a litmus test is machine code; `check` takes a scenario or Java");
    }
    if (arguments.has("outcome")) asked_.emplace(*source_, arguments.text("outcome"));
    findings_ = {.file = file,
                 .name = source_->name,
                 .actions = std::make_shared<const jmm::Actions>(jmm::actions_of(*program)),
                 .objects = program->objects,
                 .one_outcome = asked_.has_value(),
                 .races_only = arguments.has("races")};
    options_ = explore_options(arguments);
    options_.search.max_states =
        arguments.has("max-states") ? options_.search.max_states : jmm::check::kDefaultMaxStates;
  }

  Findings run(Machines* ladder) && {
    judge();
    // If plain interleaving has too many states, so has every machine.
    const bool is_hopeless = findings_.judgement.others.sc == jmm::check::Answer::Unknown && !arguments_.has("machine");
    if (ladder != nullptr && !is_hopeless) {
      for (const input::Machine* machine : ladder->all_for(*source_)) climb(*machine);
    }
    if (asked_ && findings_.judgement.verdicts.empty()) add_row(arguments_.text("outcome"), {});
    return std::move(findings_);
  }

 private:
  bool is_asked_for(const isa::Outcome& outcome) const {
    // `r0=1` may leave values out, but a bare `1` is a whole id.
    const bool may_be_part = arguments_.text("outcome").find('=') != std::string::npos;
    return !asked_ || (may_be_part ? asked_->may_mean(outcome) : asked_->is_met_by(outcome));
  }

  void judge() {
    jmm::check::Request request{.id_of = [this](const isa::Outcome& outcome) { return source_->id_of(outcome); },
                                .values = numbers_in(arguments_.text("outcome")),
                                .reasons = asked_ || arguments_.has("trace"),
                                .races_only = findings_.races_only,
                                .max_states = options_.search.max_states};
    if (asked_) request.only = [this](const isa::Outcome& outcome) { return is_asked_for(outcome); };
    findings_.judgement = jmm::check::judge(*findings_.actions, request);
    const std::optional<isa::Outcome>& example = findings_.judgement.example;
    if (!asked_ || !example || !findings_.judgement.verdicts.empty()) return;
    findings_.example = source_->id_of(*example);
    // This throws if the name is a slip of the pen, which must not come out as "forbidden".
    asked_->find_in({.outcomes = {{findings_.example, *example}}});
  }

  void climb(const input::Machine& machine) {
    for (const bool jit : {false, true}) {
      // The preset `sc` without the compiler would repeat the first column.
      if (!jit && machine.name == "sc" && !arguments_.has("machine")) continue;
      options_.jit = jit;
      const Exploration found = explore_source(*source_, machine, options_);
      report::check::Rung rung{machine.name, jit, found.limit};
      for (const auto* some : {&found.outcomes, &found.twins}) {
        for (const Reached& each : *some) {
          if (is_asked_for(each.outcome) && rung.outcomes.insert(each.id).second) add_row(each.id, each.outcome);
        }
      }
      findings_.rungs.push_back(std::move(rung));
    }
  }

  /// Gives a row to an outcome, if the specification's models did not reach it.
  void add_row(const std::string& id, const isa::Outcome& outcome) {
    std::vector<Verdict>& verdicts = findings_.judgement.verdicts;
    if (std::any_of(verdicts.begin(), verdicts.end(), [&](const Verdict& each) { return each.id == id; })) return;
    Verdict& verdict = verdicts.emplace_back(findings_.judgement.others);
    verdict.id = id;
    verdict.outcome = outcome;
  }

  const Arguments& arguments_;
  std::unique_ptr<input::Source> source_;
  std::optional<OutcomeName> asked_;
  ExploreOptions options_;
  Findings findings_;
};

void refuse_clashes(const Arguments& arguments, std::size_t inputs) {
  if (arguments.has("races") && arguments.has("outcome")) {
    throw input::Error("", 0, "--races judges no outcome, so it does not go with --outcome");
  }
  if (!arguments.has("trace")) return;
  if (inputs > 1) throw input::Error("", 0, "--trace takes one input");
  if (input::extension_of(arguments.text("trace")) != ".html") {
    throw input::Error(arguments.text("trace"), 0, "`check` saves a page, whose name must end in .html");
  }
}

Exit check(const Arguments& arguments) {
  const std::vector<std::string> inputs = inputs_of(arguments);
  refuse_clashes(arguments, inputs.size());
  const bool json = arguments.text("format") == "json";
  std::optional<Machines> ladder;
  if (!arguments.has("races") && (!json || arguments.has("machine") || arguments.has("trace"))) {
    Arguments named = arguments;
    named.given.insert({"machine", {"sc,x86-tso,pso,textbook,armv8,riscv"}});
    ladder.emplace(named);
  }
  return answer_each(arguments, inputs, [&](const std::string& file) {
    const Findings findings = Check(arguments, file).run(ladder ? &*ladder : nullptr);
    if (arguments.has("trace")) report::save_page(arguments.text("trace"), page_of(findings));
    return Reply{json ? json_of(findings) + '\n' : text_of(findings, text_style()), "",
                 findings.complete() ? Exit::Done : Exit::Limit};
  });
}

}  // namespace

Command check_command() {
  return {"check",
          "INPUT...",
          "Find data races, and say which outcomes the Java Memory Model allows.",
          {{"outcome", 0, "ID", "Judge this outcome alone, and give the reason. An id or a condition."},
           {"races", 0, "", "Look only for data races."},
           {"machine", 'm', "M,...", "The ladder's machines. Default: six presets in text, none in JSON."},
           set_option(),
           strategy_option(),
           thread_option(),
           class_option(),
           {"trace", 0, "FILE", "Save a page (.html) with the ladder, happens-before graphs and commit steps."},
           {"max-states", 0, "N", "Stop each search after this many states. Default: 500000."},
           jobs_option(),
           format_option({"text", "json"})},
          {"check message-passing", "check load-buffering --outcome 'r0 == 1 && r1 == 1'",
           "check store-buffering --trace ladder.html"},
          check};
}

}  // namespace fenceline::cli
