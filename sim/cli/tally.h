#pragma once

#include <span>

#include "sim/cli/claims.h"
#include "sim/cli/options.h"
#include "sim/report/answer.h"

namespace fenceline::cli {

/// Builds an answer: holds each outcome against the source's conditions.
class Tally {
 public:
  /// `runs` is 0 for a search.
  Tally(const std::string& file, const input::Source& source, const input::Machine& machine, std::uint64_t runs = 0);

  /// Counts an outcome, which `runs` runs ended in, and returns its row. Those of one id must follow each other.
  report::Answer::Row& add(std::string id, const isa::Outcome& outcome, const isa::Program& program,
                           std::uint64_t runs = 0);
  /// Counts an outcome whose id has a row already; returns whether it is an example for some verdict.
  bool judge(const isa::Outcome& outcome, std::uint64_t weight = 1);
  /// One for each verdict.
  const std::vector<Claim>& claims() const { return claims_; }
  /// Settles the expectations; call it last.
  Exit finish();

  report::Answer answer;

 private:
  const input::Source& source_;
  std::vector<Claim> claims_;
};

/// Where a thread failed or hangs, and what the program itself says of the outcome; often nothing.
std::string note_on(const input::Source& source, const std::string& id, const isa::Outcome& outcome,
                    const isa::Program& program);

/// The answers for one input, in the format that `--format` names.
std::string formatted(const Arguments& arguments, std::span<const report::Answer> answers);

}  // namespace fenceline::cli
