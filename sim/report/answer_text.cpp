// Answers in words.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "sim/report/compiled.h"
#include "sim/report/terminal.h"

namespace fenceline::report {
namespace {

constexpr std::size_t kBarColumns = 20;

std::string shown(const std::string& id) { return id.empty() ? "(nothing printed)" : printable(id); }

/// Only a whole search may say "impossible" or "always".
std::string finding(const Answer& answer, const Verdict& verdict) {
  const bool is_universal = verdict.is_universal();
  if (answer.runs > 0) {
    const std::string runs = fmt::format("{} on {}", counted(verdict.holds + verdict.fails, "run"), answer.machine);
    if (verdict.examples() == 0) return (is_universal ? "not seen to fail in " : "not seen in ") + runs;
    return fmt::format("{} {} of {}", is_universal ? "failed in" : "seen in", verdict.examples(), runs);
  }
  if (verdict.examples() > 0) return (is_universal ? "can fail on " : "possible on ") + answer.machine;
  if (answer.is_exhaustive()) return (is_universal ? "always holds on " : "impossible on ") + answer.machine;
  return fmt::format("unknown on {}, as the search is incomplete", answer.machine);
}

std::string_view expectation_note(const Answer& answer, const Verdict& verdict) {
  constexpr std::array<std::string_view, 3> kUnmet{" (FAILED: expected not to happen)",
                                                   " (FAILED: expected to be possible)", " (FAILED: expected to hold)"};
  if (!verdict.is_expectation()) return "";
  if (verdict.is_unmet)
    return kUnmet.at(static_cast<std::size_t>(verdict.kind) - static_cast<std::size_t>(Verdict::Kind::Never));
  return answer.is_exhaustive() ? " (as expected)" : "";
}

std::string_view words_for(Cause cause) {
  constexpr std::array<std::string_view, 3> kWords{"by interleaving", "by the hardware's reordering",
                                                   "only with the compiler's help"};
  return kWords.at(static_cast<std::size_t>(cause));
}

class Writer {
 public:
  explicit Writer(TextStyle style) : style_(style) {}

  void say(std::string_view words, Ink ink = Ink::Plain) { text += paragraph(words, style_, ink, "", 2); }

  void line(std::string words, Ink ink = Ink::Plain) {
    words.erase(words.find_last_not_of(' ') + 1);
    text.append(paint(words, ink, style_.colour)).push_back('\n');
  }

  void verdict(const Answer& answer, const Verdict& verdict) {
    say(fmt::format("{}: {}: {}{}", answer.name, finding(answer, verdict), verdict.condition,
                    expectation_note(answer, verdict)),
        verdict.is_unmet ? Ink::Red : Ink::Bold);
    if (!verdict.note.empty()) say("  " + verdict.note);
  }

  void verdicts(std::span<const Answer> answers, std::size_t at) {
    say(fmt::format("{}: {}", answers[0].name, answers[0].verdicts[at].condition), Ink::Bold);
    for (const Answer& answer : answers) {
      const Verdict& verdict = answer.verdicts[at];
      line(printable(
               fmt::format("  {}{} {}", finding(answer, verdict), expectation_note(answer, verdict), verdict.note)),
           verdict.is_unmet ? Ink::Red : Ink::Plain);
    }
  }

  void caveats(const Answer& answer) {
    if (answer.filtered > 0) {
      say(fmt::format("The filter `{}` removed {} on {}.", answer.filter,
                      counted(answer.filtered, answer.runs > 0 ? "run" : "outcome"), answer.machine));
    }
    if (!answer.limit.empty() && answer.runs == 0) {
      say(incomplete_text(answer.machine, answer.limit), Ink::Yellow);
    } else if (!answer.limit.empty()) {
      say(fmt::format("No outcome: {}.", answer.limit), Ink::Yellow);
    }
    for (const std::string& note : answer.notes) say(note);
  }

  void list(const Answer& answer) {
    std::size_t columns = 0;
    std::uint64_t most = 1;
    for (const Answer::Row& row : answer.rows) {
      columns = std::max(columns, columns_of(shown(row.id)));
      most = std::max(most, row.count);
    }
    const std::string scope = answer.runs > 0        ? " in " + counted(answer.runs, "run")
                              : answer.limit.empty() ? ""
                                                     : " so far";
    say(fmt::format("{}{} on {}{}{}", answer.verdicts.empty() ? answer.name + ": " : "",
                    counted(answer.rows.size(), "outcome"), answer.machine, scope, answer.rows.empty() ? "." : ":"));
    for (const Answer::Row& row : answer.rows) {
      std::vector<std::string> parts{padded(shown(row.id), columns)};
      if (answer.runs > 0) parts.push_back(bar(row, most, answer.runs));
      if (row.cause) parts.emplace_back(words_for(*row.cause));
      if (row.replayed) parts.emplace_back(*row.replayed ? "replayed" : "DID NOT REPLAY");
      if (!row.note.empty()) parts.push_back(printable(row.note));
      outcome_line(row.is_asked_for, parts);
    }
  }

  void table(std::span<const Answer> answers) {
    std::map<std::string, std::vector<const Answer::Row*>> rows;
    std::size_t columns = std::string_view("outcome").size();
    for (std::size_t at = 0; at < answers.size(); ++at) {
      for (const Answer::Row& row : answers[at].rows) {
        rows.try_emplace(shown(row.id), answers.size()).first->second[at] = &row;
        columns = std::max(columns, columns_of(shown(row.id)));
      }
    }
    const auto width_of = [](const Answer& answer) { return std::max<std::size_t>(columns_of(answer.machine), 3); };
    std::vector<std::string> parts{padded("outcome", columns)};
    for (const Answer& answer : answers) parts.push_back(padded(printable(answer.machine), width_of(answer)));
    if (answers[0].verdicts.empty()) say(answers[0].name + ':', Ink::Bold);
    outcome_line(false, parts);
    bool has_jit = false;
    for (const auto& [id, cells] : rows) {
      parts.assign(1, padded(id, columns));
      for (std::size_t at = 0; at < answers.size(); ++at) {
        const Answer::Row* const row = cells[at];
        has_jit |= row != nullptr && row->cause == Cause::Compiler;
        const char* const mark = row == nullptr                  ? (answers[at].is_exhaustive() ? "-" : "?")
                                 : row->replayed == false        ? "BAD"
                                 : row->cause == Cause::Compiler ? "JIT"
                                                                 : "yes";
        parts.push_back(padded(mark, width_of(answers[at])));
      }
      const Answer::Row& any =
          **std::find_if(cells.begin(), cells.end(), [](const auto* row) { return row != nullptr; });
      parts.push_back(printable(any.note));
      outcome_line(any.is_asked_for, parts);
    }
    if (has_jit) say(fmt::format("JIT: {}.", words_for(Cause::Compiler)), Ink::Dim);
  }

  /// Outcomes that need the same rewrites share a listing.
  void compilations(std::span<const Answer> answers) {
    constexpr std::size_t kMostListings = 3;
    std::set<std::string> explained;
    std::vector<std::pair<std::string, std::vector<std::string>>> listings;
    for (const Answer& answer : answers) {
      for (const Answer::Row& row : answer.rows) {
        if (!row.compiled || !explained.insert(row.id).second) continue;
        std::string listing = compiled_text(*row.compiled, style_);
        auto same = std::ranges::find(listings, listing, [](const auto& each) { return each.first; });
        if (same == listings.end()) same = listings.insert(same, {std::move(listing), {}});
        same->second.push_back(printable(row.id));
      }
    }
    for (std::size_t at = 0; at < std::min(listings.size(), kMostListings); ++at) {
      line("");
      say(fmt::format("How the compiler gets '{}':", fmt::join(listings[at].second, "' and '")), Ink::Bold);
      text += listings[at].first;
    }
    if (listings.size() > kMostListings)
      say("`run --jit on --outcome ID` shows the rewrites behind each of the others.");
  }

  std::string text;

 private:
  void outcome_line(bool is_asked_for, const std::vector<std::string>& parts) {
    line(fmt::format("{} {}", is_asked_for ? '*' : ' ', fmt::join(parts, "  ")),
         is_asked_for ? Ink::Yellow : Ink::Plain);
  }

  static std::string bar(const Answer::Row& row, std::uint64_t most, std::uint64_t runs) {
    const std::string marks((row.count * kBarColumns + most - 1) / most, '#');
    return fmt::format("{:>{}} {:5.1f}% {:{}}  --seed {}", row.count, std::to_string(most).size(),
                       100.0 * static_cast<double>(row.count) / static_cast<double>(runs), marks, kBarColumns,
                       row.seed.value_or(0));
  }

  TextStyle style_;
};

}  // namespace

std::string incomplete_text(std::string_view machine, std::string_view limit) {
  return fmt::format("The search on {} is incomplete: it stopped at {}. There may be more outcomes.", machine, limit);
}

std::string answer_text(std::span<const Answer> answers, TextStyle style) {
  Writer writer(style);
  for (std::size_t at = 0; at < answers[0].verdicts.size(); ++at) {
    if (answers.size() == 1) {
      writer.verdict(answers[0], answers[0].verdicts[at]);
    } else {
      writer.verdicts(answers, at);
    }
  }
  if (!writer.text.empty()) writer.line("");
  if (answers.size() == 1) {
    writer.list(answers[0]);
  } else {
    writer.table(answers);
  }
  for (const Answer& answer : answers) writer.caveats(answer);
  writer.compilations(answers);
  return std::move(writer.text);
}

std::string run_ending_text(const Answer& answer, TextStyle style) {
  Writer writer(style);
  for (const Answer::Row& row : answer.rows) {
    writer.say(fmt::format("Outcome after {}: {}{}", counted(row.total_cycles, "cycle"), shown(row.id),
                           row.note.empty() ? "" : "  (" + printable(row.note) + ")"),
               Ink::Bold);
  }
  for (const Verdict& verdict : answer.verdicts) {
    if (verdict.is_unmet) writer.say(verdict.condition + std::string(expectation_note(answer, verdict)), Ink::Red);
  }
  writer.caveats(answer);
  return std::move(writer.text);
}

}  // namespace fenceline::report
