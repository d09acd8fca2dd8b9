#include "sim/report/check/findings.h"

#include <algorithm>

#include "sim/report/answer.h"
#include "sim/report/check/action_names.h"
#include "sim/report/json_line.h"

namespace fenceline::report::check {
namespace {

using Json = OrderedJson;
using jmm::check::Answer;
using jmm::check::Reason;
using jmm::check::Verdict;

Json json_of(Answer answer) { return answer <= Answer::Yes ? Json(answer == Answer::Yes) : Json(); }

Json json_of(const Document& document) {
  Json passages = Json::array();
  for (const Passage& passage : document) {
    passages.push_back({{"text", passage.text}, {"rows", passage.table}, {"leads", passage.leads}});
  }
  return passages;
}

Json json_of(const ActionNames& names, const Action& action) {
  return {{"thread", names.thread(action.thread)}, {"line", names.line(action)}, {"action", names.brief(action)}};
}

Json json_of(const ActionNames& names, const jmm::check::Race& race) {
  const Execution& execution = race.interleaving;
  Json interleaving = Json::array();
  for (EventId id = 0; id < execution.size(); ++id) {
    if (ActionNames::is_shown(execution[id])) interleaving.push_back(json_of(names, execution[id]));
  }
  return {{"field", race.field},
          {"first", json_of(names, execution[race.first])},
          {"second", interleaving.back()},
          {"interleaving", interleaving}};
}

Json json_of(const std::vector<Link>& links) {
  Json json = Json::array();
  for (const Link& link : links) {
    const char* const kind = link.kind == Link::Kind::ReadsFrom          ? "sees"
                             : link.kind == Link::Kind::SynchronizesWith ? "synchronizes"
                                                                         : "order";
    json.push_back({{"from", link.from}, {"to", link.to}, {"kind", kind}});
  }
  return json;
}

/// One picture of an execution. `committed` and `fresh` are events of it.
Json frame(const ActionNames& names, const std::string& caption, const Execution& execution,
           const std::vector<Link>& edges, const std::vector<Link>& path, const std::set<EventId>& committed = {},
           const std::set<EventId>& fresh = {}) {
  Json events = Json::array();
  for (EventId id = 0; id < execution.size(); ++id) {
    if (!ActionNames::is_shown(execution[id])) continue;
    Json& event = events.emplace_back(json_of(names, execution[id]));
    event["id"] = id;
    event["column"] = execution[id].thread;
    event["state"] = fresh.contains(id) ? "fresh" : committed.contains(id) ? "committed" : "open";
  }
  return {{"caption", caption}, {"events", events}, {"edges", json_of(edges)}, {"path", json_of(path)}};
}

Json frames_of(const ActionNames& names, const Reason& reason) {
  Json frames = Json::array();
  if (reason.kind != Reason::Kind::Committed) {
    const char* caption =
        reason.path.empty() ? "The execution." : "The execution, with the path that rules it out drawn thick.";
    if (reason.execution.size() > 0)
      frames.push_back(frame(names, caption, reason.execution, reason.edges, reason.path));
    return frames;
  }
  std::vector<EventId> committed;
  for (const jmm::check::CommitStep& step : steps_of(reason)) {
    const auto images = [&step](const std::vector<EventId>& events) {
      std::set<EventId> there;
      for (const EventId id : events) there.insert(step.commit ? step.commit->image[id] : id);
      return there;
    };
    const std::string caption =
        "C" + std::to_string(frames.size() + 1) + (step.commit ? ": this execution" : ": the execution itself") +
        (step.events.empty() && !frames.empty() ? " has nothing left to commit."
                                                : " justifies committing the starred actions.") +
        (step.commit && step.reads ? " From the next step on they see the racing writes." : "");
    frames.push_back(frame(names, caption, step.commit ? step.commit->justification : reason.execution,
                           step.commit ? step.commit->edges : reason.edges, {}, images(committed),
                           images(step.events)));
    committed.insert(committed.end(), step.events.begin(), step.events.end());
  }
  return frames;
}

void extend(Document& document, const Document& more) { document.insert(document.end(), more.begin(), more.end()); }

Document ending(const Findings& findings) {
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

}  // namespace

std::string text_of(const Findings& findings, int width, bool colour) {
  Document document = races_of(findings);
  if (!findings.races_only) extend(document, ladder_of(findings, width));
  if (findings.one_outcome) {
    for (const Verdict& verdict : findings.judgement.verdicts) extend(document, reason_of(findings, verdict));
  }
  extend(document, ending(findings));
  return text_of(document, width, colour);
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
    if (verdict.reason) outcome["reason"] = json_of(reason_of(findings, verdict));
  }
  return json_line(json);
}

Page page_of(const Findings& findings) {
  Document summary = ladder_of(findings, SIZE_MAX);
  extend(summary, ending(findings));
  Json outcomes = Json::array();
  for (const Verdict& verdict : findings.judgement.verdicts) {
    outcomes.push_back(
        {{"id", verdict.id},
         {"passages", json_of(reason_of(findings, verdict))},
         {"frames", verdict.reason ? frames_of(ActionNames(findings), *verdict.reason) : Json::array()}});
  }
  Page page{.title = findings.name};
  if (!findings.races_only) {
    page.panels.push_back({"Ladder", "ladder", json_line({{"passages", json_of(summary)}, {"outcomes", outcomes}})});
  }
  page.panels.push_back({"Races", "passages", json_line(json_of(races_of(findings)))});
  return page;
}

}  // namespace fenceline::report::check
