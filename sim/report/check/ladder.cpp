#include <fmt/format.h>

#include <algorithm>

#include "sim/report/check/action_names.h"

namespace fenceline::report::check {
namespace {

using jmm::check::Answer;
using jmm::check::Verdict;

std::string word(Answer answer) {
  switch (answer) {
    case Answer::No: return "no";
    case Answer::Yes: return "yes";
    case Answer::Unknown: return "?";
    case Answer::NotApplicable: break;
  }
  return "n/a";
}

std::vector<std::string> cells_of(const Verdict& verdict, const std::vector<Rung>& rungs) {
  std::vector<std::string> cells{verdict.id.empty() ? "(nothing)" : verdict.id, word(verdict.sc)};
  for (const Rung& rung : rungs) cells.push_back(word(rung.allows(verdict.id)));
  cells.insert(cells.end(), {word(verdict.jmm), word(verdict.happens_before)});
  return cells;
}

Table whole_table(const Findings& findings) {
  Table table{{"outcome", "SC"}};
  for (const Rung& rung : findings.rungs) table[0].push_back(rung.machine + (rung.jit ? "\n+ JIT" : ""));
  table[0].insert(table[0].end(), {"JMM", "happens-\nbefore"});
  for (const Verdict& verdict : findings.judgement.verdicts) table.push_back(cells_of(verdict, findings.rungs));
  // The more rungs reach an outcome, the higher it stands, so that the table is a staircase.
  const auto height = [](const auto& row) { return std::count(row.begin() + 1, row.end(), "yes"); };
  std::stable_sort(table.begin() + 1, table.end(),
                   [&](const auto& left, const auto& right) { return height(left) > height(right); });
  return table;
}

/// Folds each machine's JIT column into the machine's own.
void fold(Table& table, const std::vector<Rung>& rungs) {
  constexpr std::ptrdiff_t kFirstRung = 2;
  for (auto rung = rungs.rbegin(); rung != rungs.rend(); ++rung) {
    const auto own =
        std::find_if(rungs.begin(), rungs.end(), [&](const Rung& other) { return other.machine == rung->machine; });
    if (!rung->jit || own->jit) continue;
    for (auto& row : table) {
      const auto with_jit = row.begin() + kFirstRung + (rungs.rend() - rung - 1);
      std::string& cell = row[kFirstRung + (own - rungs.begin())];
      if (cell == "no") cell = *with_jit == "yes" ? "JIT" : *with_jit;
      row.erase(with_jit);
    }
  }
}

std::string hanging(const Findings& findings) {
  const jmm::check::Judgement& judgement = findings.judgement;
  const auto stale = std::find_if(judgement.verdicts.begin(), judgement.verdicts.end(),
                                  [](const Verdict& verdict) { return verdict.outcome.ending == isa::Ending::Stale; });
  const Verdict& verdict = stale == judgement.verdicts.end() ? judgement.others : *stale;
  if (verdict.jmm == Answer::No && judgement.waits) {
    return "The JMM lets no loop spin for ever, as long as every thread gets to run.";
  }
  if (verdict.jmm != Answer::Yes) return "";
  const ActionNames names(findings);
  return fmt::format("The JMM lets {} spin for ever at line {} (STALE), {}.", names.thread(verdict.outcome.thread),
                     names.origin(verdict.outcome.thread, verdict.outcome.pc).line,
                     verdict.sc == Answer::Yes ? "as does plain interleaving"
                                               : "since no happens-before edge makes its reads see a newer value");
}

/// `0 to 3, 42`.
std::string runs_of(const std::set<isa::Value>& values) {
  std::vector<std::string> runs;
  for (auto first = values.begin(); first != values.end();) {
    auto last = first;
    while (std::next(last) != values.end() && *std::next(last) - 1 == *last) ++last;
    if (std::distance(first, last) < 2) last = first;
    runs.push_back(last == first ? std::to_string(*first) : fmt::format("{} to {}", *first, *last));
    first = std::next(last);
  }
  return fmt::to_string(fmt::join(runs, ", "));
}

std::string scope(const Findings& findings) {
  const jmm::check::Judgement& judgement = findings.judgement;
  if (const auto& action = judgement.outside) {
    const ActionNames names(findings);
    const bool is_mixed = action->mode == jmm::Mode::Volatile;
    return fmt::format(
        "The happens-before and causality verdicts do not apply: line {} (`{}`) {}, which is outside "
        "JSR-133.",
        names.line(*action), names.origin(action->thread, action->pc).source,
        is_mixed                             ? "synchronises on a variable that also has plain accesses"
        : action->mode == jmm::Mode::Barrier ? "is a bare barrier"
                                             : "uses a mode weaker than volatile");
  }
  if (judgement.range.empty()) return "";
  return fmt::format("The range searched is the values that the program mentions or computes{}: {}.",
                     findings.one_outcome ? ", and the outcome's" : "", runs_of(judgement.range));
}

std::string flaw(const Findings& findings) {
  for (const Verdict& verdict : findings.judgement.verdicts) {
    const auto reaches = [&](const Rung& rung) { return rung.outcomes.contains(verdict.id); };
    if (verdict.jmm != Answer::No || std::none_of(findings.rungs.begin(), findings.rungs.end(), reaches)) continue;
    return fmt::format(
        "A machine reaches `{}`, which the JMM's formal rules forbid. They are known to rule out some rewrites that "
        "were meant to be legal (Ševčík and Aspinall, ECOOP 2008).",
        verdict.id);
  }
  return "";
}

}  // namespace

Document ladder_of(const Findings& findings, std::size_t width) {
  if (findings.judgement.verdicts.empty()) return {};
  Table table = whole_table(findings);
  std::string key =
      "Which models allow each outcome. SC is plain interleaving; happens-before lacks the JMM's rules "
      "for causality and final fields.";
  if (width_of(table) > width && !findings.rungs.empty()) {
    fold(table, findings.rungs);
    key += " `JIT` means only with the compiler's rewrites.";
  }
  Document document{{key, std::move(table)}};
  for (const std::string& note : {findings.one_outcome ? "" : hanging(findings), flaw(findings), scope(findings)}) {
    if (!note.empty()) document.push_back({note});
  }
  return document;
}

}  // namespace fenceline::report::check
