#include "sim/cli/claims.h"

namespace fenceline::cli {
namespace {

using Kind = report::Verdict::Kind;

Kind kind_of(input::Question::Kind kind) {
  using Question = input::Question::Kind;
  return kind == Question::Exists ? Kind::Exists : kind == Question::NotExists ? Kind::NotExists : Kind::Forall;
}

Kind kind_of(input::Expectation::Kind kind) {
  using Expectation = input::Expectation::Kind;
  return kind == Expectation::Never ? Kind::Never : kind == Expectation::Sometimes ? Kind::Sometimes : Kind::Always;
}

}  // namespace

input::Condition Claim::examples() const {
  if (!report::Verdict{kind}.is_universal()) return condition;
  return {"not (" + condition.text + ")",
          [&holds = condition.holds](const isa::Outcome& each) { return !holds(each); }};
}

std::vector<Claim> claims_of(const input::Source& source) {
  std::vector<Claim> claims;
  if (source.question) claims.push_back({kind_of(source.question->kind), source.question->condition});
  for (const input::Expectation& each : source.expectations) claims.push_back({kind_of(each.kind), each.condition});
  return claims;
}

}  // namespace fenceline::cli
