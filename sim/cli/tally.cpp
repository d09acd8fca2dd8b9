#include "sim/cli/tally.h"

#include <fmt/core.h>

namespace fenceline::cli {
namespace {

using Kind = report::Verdict::Kind;

std::string where_it_ends(const isa::Outcome& outcome, const isa::Program& program) {
  if (outcome.thread < 0) return {};
  const isa::Thread& thread = program.threads[outcome.thread];
  const isa::Origin& origin = thread.origins.at(outcome.pc);
  const std::string place = fmt::format("{} at line {}", thread.name, origin.line);
  if (outcome.ending == isa::Ending::Stale) return place + " can spin for ever";
  if (outcome.ending == isa::Ending::Deadlock) return place + " waits for ever";
  const bool is_failure = thread.code[outcome.pc].op == isa::Op::Fail;
  return fmt::format("{}: {}", place, is_failure ? origin.spelling : "there is no variable at this address");
}

}  // namespace

Tally::Tally(const std::string& file, const input::Source& source, const input::Machine& machine, std::uint64_t runs)
    : answer{.file = file, .name = source.name, .machine = machine.name, .runs = runs},
      source_(source),
      claims_(claims_of(source)) {
  for (const Claim& each : claims_) answer.verdicts.push_back({each.kind, each.condition.text});
  if (source.filter) answer.filter = source.filter->text;
}

bool Tally::judge(const isa::Outcome& outcome, std::uint64_t weight) {
  bool is_example = false;
  for (std::size_t at = 0; at < claims_.size(); ++at) {
    report::Verdict& verdict = answer.verdicts[at];
    const bool holds = claims_[at].condition.holds(outcome);
    (holds ? verdict.holds : verdict.fails) += weight;
    is_example |= holds != verdict.is_universal();
  }
  return is_example;
}

report::Answer::Row& Tally::add(std::string id, const isa::Outcome& outcome, const isa::Program& program,
                                std::uint64_t runs) {
  if (answer.rows.empty() || answer.rows.back().id != id) {
    std::string note = note_on(source_, id, outcome, program);
    answer.rows.push_back({std::move(id), std::move(note)});
  }
  report::Answer::Row& row = answer.rows.back();
  row.is_asked_for |= judge(outcome, std::max<std::uint64_t>(runs, 1));
  row.count += runs;
  return row;
}

Exit Tally::finish() {
  Exit code = answer.limit.empty() ? Exit::Done : Exit::Limit;
  for (report::Verdict& verdict : answer.verdicts) {
    if (!verdict.is_expectation()) continue;
    const bool has_example = verdict.examples() > 0;
    verdict.is_unmet = verdict.kind == Kind::Sometimes ? !has_example && answer.is_exhaustive() : has_example;
    if (verdict.is_unmet) code = worse(code, Exit::Unmet);
  }
  return code;
}

std::string note_on(const input::Source& source, const std::string& id, const isa::Outcome& outcome,
                    const isa::Program& program) {
  std::string place = where_it_ends(outcome, program);
  const std::string printed = outcome.ending == isa::Ending::Finished ? "" : source.printed_in(outcome);
  if (!printed.empty()) place += fmt::format("; printed so far: {}", printed);
  const std::string remark = source.remark_on ? source.remark_on(id) : "";
  return place + (place.empty() || remark.empty() ? "" : "; ") + remark;
}

std::string formatted(const Arguments& arguments, std::span<const report::Answer> answers) {
  const std::string format = arguments.text("format", "text");
  if (format == "text") return report::answer_text(answers, text_style());
  const auto write = format == "json"   ? report::answer_json
                     : format == "herd" ? report::answer_herd
                                        : report::answer_csv;
  std::string text;
  for (const report::Answer& answer : answers) text += write(answer);
  return text;
}

}  // namespace fenceline::cli
