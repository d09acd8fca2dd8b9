#include "sim/report/check/findings.h"
#include "tests/catch.h"
#include "tests/models/jmm/check/judged.h"

namespace fenceline::report::check {
namespace {

using jmm::check::java_test;
using jmm::check::Judged;

Findings findings_of(const Judged& judged, bool one_outcome = false) {
  return {.name = "T",
          .actions = std::make_shared<const jmm::Actions>(judged.actions),
          .judgement = judged.judgement,
          .one_outcome = one_outcome};
}

/// With each run of blanks as one.
std::string words_of(const Findings& findings, int width = 200) {
  std::string text = text_of(findings, {width});
  std::replace(text.begin(), text.end(), '\n', ' ');
  text.erase(std::unique(text.begin(), text.end(), [](char a, char b) { return a == ' ' && b == ' '; }), text.end());
  return text;
}

bool has(const std::string& text, const std::string& part) { return text.find(part) != std::string::npos; }

const std::string kLoadBuffering = java_test("boolean x; int y;", {"r.r1 = x ? 1 : 0; y = 1;", "x = y == 1;"}, 1);

TEST_CASE("a legal outcome comes with every step of its commit sequence") {
  const std::string text = words_of(findings_of(Judged(kLoadBuffering, "1"), true));
  CAPTURE(text);
  CHECK(has(text, "C1 the initial values t0: read x sees false; write y = 1 t0: write y = 1"));
  CHECK(has(text, "C2 t1: read y sees 1 from now on the same execution C3 t1: write x = true"));
  CHECK(has(text, "C5 nothing more t0: read x sees true; write y = 1"));
}

TEST_CASE("a narrow ladder folds the JIT into its machine's column, and what was not tried is undecided") {
  Findings findings = findings_of(Judged(kLoadBuffering));
  findings.rungs = {{.machine = "x86-tso", .outcomes = {"0"}},
                    {.machine = "x86-tso", .jit = true, .outcomes = {"0", "1"}}};
  CHECK(has(words_of(findings), " 1 no no yes yes yes "));
  CHECK(has(words_of(findings, 40), " 1 no JIT yes yes "));

  findings.rungs[1] = {.machine = "x86-tso", .jit = true, .limit = "a limit", .outcomes = {"0"}};
  CHECK(has(words_of(findings), " 1 no no ? yes yes "));
  CHECK_FALSE(findings.complete());

  findings.rungs[0].limit = "the limit of 9 states";
  CHECK(has(words_of(findings), "The search on x86-tso is incomplete: it stopped at the limit of 9 states."));
  CHECK(has(json_of(findings), R"("complete":false)"));
}

TEST_CASE("only a program within JSR-133 is promised sequential consistency") {
  const auto verdict = [](const std::string& body) {
    return words_of(findings_of(Judged(java_test("volatile int v;", {body, "r.r1 = v;"}, 1))));
  };
  CHECK(has(verdict("v = 1;"), "sequentially consistent on every machine"));
  CHECK(has(verdict("VarHandle.fullFence(); v = 1;"), "no promise of sequential consistency"));
  CHECK(has(verdict("VarHandle.fullFence(); v = 1;"), "causality verdicts do not apply"));
}

}  // namespace
}  // namespace fenceline::report::check
