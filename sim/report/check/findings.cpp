#include "sim/report/check/findings.h"

#include <algorithm>

#include "sim/report/answer.h"
#include "sim/report/check/action_names.h"
#include "sim/report/json_line.h"

namespace fenceline::report::check {
namespace {

using Json = OrderedJson;
using jmm::check::Answer;
using jmm::check::Verdict;

Json json_of(Answer answer) { return answer <= Answer::Yes ? Json(answer == Answer::Yes) : Json(); }

Json json_of(const ActionNames& names, const jmm::check::Race& race) {
  const Execution& execution = race.interleaving;
  Json interleaving = Json::array();
  for (EventId id = 0; id < execution.size(); ++id) {
    if (ActionNames::is_shown(execution[id])) interleaving.push_back(names.json(execution[id]));
  }
  return {{"field", race.field},
          {"first", names.json(execution[race.first])},
          {"second", interleaving.back()},
          {"interleaving", interleaving}};
}

void extend(Document& document, const Document& more) { document.insert(document.end(), more.begin(), more.end()); }

}  // namespace

Document ending_of(const Findings& findings) {
  const auto is_cut = [](const Rung& rung) { return !rung.limit.empty(); };
  const auto rung = std::find_if(findings.rungs.begin(), findings.rungs.end(), is_cut);
  if (findings.judgement.complete) {
    if (rung == findings.rungs.end()) return {};
    const std::string where = rung->machine + (rung->jit ? " with the JIT" : "");
    return {{.text = incomplete_text(where, rung->limit) + " `?` marks what is undecided.", .leads = true}};
  }
  const bool has_all_races = findings.judgement.race_free == Answer::Yes || findings.judgement.others.sc == Answer::No;
  const std::string missing = findings.races_only ? "races" : has_all_races ? "outcomes" : "races and outcomes";
  return {{.text = "The search is incomplete: it reached a limit, so there may be more " + missing +
                   (findings.races_only ? "" : ", and `?` marks what is undecided") +
                   ". Fewer passes of a loop, or a higher --max-states, may help.",
           .leads = true}};
}

std::string text_of(const Findings& findings, TextStyle style) {
  Document document = races_of(findings);
  if (!findings.races_only) extend(document, ladder_of(findings, style.width));
  if (findings.one_outcome) {
    for (const Verdict& verdict : findings.judgement.verdicts) extend(document, reason_of(findings, verdict));
  }
  extend(document, ending_of(findings));
  return report::text_of(document, style);
}

std::string json_of(const Findings& findings) {
  const jmm::check::Judgement& judgement = findings.judgement;
  Json json{{"file", findings.file},
            {"name", findings.name},
            {"complete", findings.complete()},
            {"race_free", json_of(judgement.race_free)},
            {"within_jsr133", !judgement.outside},
            {"races", Json::array()},
            {"outcomes", Json::array()},
            {"range", judgement.range}};
  for (const auto& race : judgement.races) json["races"].push_back(json_of(ActionNames(findings), race));
  for (const Verdict& verdict : judgement.verdicts) {
    Json& outcome = json["outcomes"].emplace_back(Json{{"id", verdict.id},
                                                       {"sc", json_of(verdict.sc)},
                                                       {"happens_before", json_of(verdict.happens_before)},
                                                       {"jmm", json_of(verdict.jmm)}});
    for (const Rung& rung : findings.rungs) {
      outcome[rung.jit ? "machines_with_jit" : "machines"][rung.machine] = json_of(rung.allows(verdict.id));
    }
    if (verdict.reason) outcome["reason"] = passages_json(reason_of(findings, verdict));
  }
  return json_line(json);
}

}  // namespace fenceline::report::check
