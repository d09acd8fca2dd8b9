// The findings as panels of a page.

#include "sim/report/check/action_names.h"
#include "sim/report/json_line.h"

namespace fenceline::report::check {
namespace {

using Json = OrderedJson;
using jmm::check::Reason;
using jmm::check::Verdict;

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
    Json& event = events.emplace_back(names.json(execution[id]));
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

}  // namespace

Page page_of(const Findings& findings) {
  Document summary = ladder_of(findings, SIZE_MAX);
  std::ranges::copy(ending_of(findings), std::back_inserter(summary));
  Json outcomes = Json::array();
  for (const Verdict& verdict : findings.judgement.verdicts) {
    outcomes.push_back(
        {{"id", verdict.id},
         {"passages", passages_json(reason_of(findings, verdict))},
         {"frames", verdict.reason ? frames_of(ActionNames(findings), *verdict.reason) : Json::array()}});
  }
  Page page{.title = findings.name};
  if (!findings.races_only) {
    page.panels.push_back(
        {"Ladder", "ladder", json_line({{"passages", passages_json(summary)}, {"outcomes", outcomes}})});
  }
  page.panels.push_back({"Races", "passages", json_line(passages_json(races_of(findings)))});
  return page;
}

}  // namespace fenceline::report::check
