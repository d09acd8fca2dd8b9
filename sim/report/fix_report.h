#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "sim/report/answer.h"

namespace fenceline::report {

/// What `fix` found for one input, on all of its machines together.
struct Fix {
  enum class Verdict : std::uint8_t {
    Repaired,
    Impossible,    ///< already
    Interleaving,  ///< it needs no reordering
    NoRemedy,      ///< it needs one, but no change that `fix` makes stops that
    Unknown,       ///< a search was cut short
  };
  struct Step {
    int line = 0;
    std::string summary;
  };
  /// The mean length of a run on each machine; none if a run did not end.
  using Cycles = std::vector<std::optional<double>>;
  struct Repair {
    std::vector<Step> steps;
    std::string program;
    std::string diff;
    Cycles cycles;
  };
  struct Machine {
    std::string name;
    bool possible = false;
  };

  std::string file;
  std::string name;
  std::string outcome;
  std::vector<Machine> machines;
  bool jit = false;
  bool is_java = false;

  Verdict verdict = Verdict::Unknown;
  std::string example;          ///< an id that is reached; where no barrier helps, one that remains
  std::string limit;            ///< what cut a search short; a repair is then still proven, but may not be minimal
  std::vector<Repair> repairs;  ///< cheapest first
  std::size_t chosen = 0;
  Cycles unchanged, full_barriers;
  std::vector<Step> unneeded;  ///< barriers that can all go together
  std::string program;         ///< the text in which the outcome is impossible, if there is one
};

std::string fix_text(const Fix& fix, TextStyle style);
/// A line for each machine.
std::string fix_json(const Fix& fix);
/// The repairs and their costs. The first row holds the headings.
std::vector<std::vector<std::string>> fix_table(const Fix& fix);

}  // namespace fenceline::report
