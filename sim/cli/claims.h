#pragma once

#include <vector>

#include "sim/input/source.h"
#include "sim/report/answer.h"

namespace fenceline::cli {

/// What a source says or asks of its outcomes: a litmus test's condition, or one of a scenario's expectations.
struct Claim {
  report::Verdict::Kind kind;
  const input::Condition& condition;

  /// The outcomes that its author had in mind: those that meet the condition or, if all should, those that fail it.
  input::Condition examples() const;
};

/// The litmus condition comes first. The source must outlive them, and their examples.
std::vector<Claim> claims_of(const input::Source& source);

}  // namespace fenceline::cli
