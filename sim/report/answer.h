#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sim/report/terminal.h"

namespace fenceline::report {

struct Statistics;
struct Compiled;

/// The least that it takes to reach an outcome.
enum class Cause : std::uint8_t { Interleaving, Hardware, Compiler };

/// How one condition of an input fared.
struct Verdict {
  /// A litmus test's quantifiers, and then a scenario's expectations.
  enum class Kind : std::uint8_t { Exists, NotExists, Forall, Never, Sometimes, Always };

  Kind kind = Kind::Exists;
  std::string condition;
  std::uint64_t holds = 0;  ///< outcomes of a search, or runs
  std::uint64_t fails = 0;
  bool is_unmet = false;  ///< an expectation that is shown to be wrong
  std::string note;

  bool is_expectation() const { return kind >= Kind::Never; }
  /// Whether it asks about all outcomes, so that one that fails it is the interesting kind.
  bool is_universal() const { return kind == Kind::Forall || kind == Kind::Always; }
  std::uint64_t examples() const { return is_universal() ? fails : holds; }
};

/// What a search, or a set of runs, found for one input on one machine.
struct Answer {
  struct Row {
    std::string id;
    std::string note;
    bool is_asked_for = false;  ///< an example for some verdict
    std::optional<Cause> cause;
    std::optional<bool> replayed;
    std::uint64_t count = 0;  ///< runs
    std::optional<std::uint64_t> seed;
    std::uint64_t total_cycles = 0;
    std::shared_ptr<const Compiled> compiled;  ///< the rewrites that it was reached with
  };

  std::string file;
  std::string name;
  std::string machine;
  std::vector<Verdict> verdicts;
  std::vector<Row> rows;
  std::uint64_t runs = 0;  ///< none for a search
  std::uint64_t states = 0;
  std::string filter;
  std::uint64_t filtered = 0;  ///< outcomes or runs that the filter removed
  std::string limit;           ///< what cut it short, if anything did
  std::vector<std::string> notes;
  std::optional<std::uint64_t> cycles;  ///< of a single run
  std::shared_ptr<const Statistics> statistics;

  bool is_exhaustive() const { return runs == 0 && limit.empty(); }
  /// herd7's word for a litmus test's condition; empty where what was found does not settle it.
  std::string_view observation() const {
    if (verdicts.empty() || verdicts[0].is_expectation()) return {};
    if (verdicts[0].holds > 0 && verdicts[0].fails > 0) return "Sometimes";
    return !is_exhaustive() ? "" : verdicts[0].holds == 0 ? "Never" : "Always";
  }
};

// answer_text.cpp

/// The verdicts and then the outcomes of one input, on one machine or against several.
std::string answer_text(std::span<const Answer> answers, TextStyle style);
/// The last lines of a single run: its outcome, and any expectation that this breaks.
std::string run_ending_text(const Answer& answer, TextStyle style);
/// The words for a search that was cut short, wherever that is told.
std::string incomplete_text(std::string_view machine, std::string_view limit);

// answer_data.cpp

std::string answer_json(const Answer& answer);
std::string error_json(const std::string& file, const std::string& message);
/// A record of a herd7 log or, for runs, of a litmus7 log.
std::string answer_herd(const Answer& answer);
std::string answer_csv_heading(bool of_runs);
std::string answer_csv(const Answer& answer);

}  // namespace fenceline::report
