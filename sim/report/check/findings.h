#pragma once

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "models/jmm/check/judgement.h"
#include "sim/report/document.h"
#include "sim/report/page.h"

// What `check` found, as text, as JSON and as panels of the page.
namespace fenceline::report::check {

/// The outcomes of one machine: a rung of the ladder.
struct Rung {
  std::string machine;
  bool jit = false;
  std::string limit;  ///< what cut the search short, if anything did
  std::set<std::string> outcomes;

  jmm::check::Answer allows(const std::string& id) const {
    using jmm::check::Answer;
    return outcomes.contains(id) ? Answer::Yes : limit.empty() ? Answer::No : Answer::Unknown;
  }
};

struct Findings {
  std::string file;
  std::string name;
  std::shared_ptr<const jmm::Actions> actions;
  std::map<isa::Value, std::string> objects;  ///< the name of each, by address
  jmm::check::Judgement judgement;  ///< with a verdict for each outcome of a rung, and for the one asked about
  std::vector<Rung> rungs;
  bool one_outcome = false;  ///< the user named it
  bool races_only = false;
  std::string example;  ///< the id of some outcome, if the one asked about is none

  bool complete() const {
    return judgement.complete &&
           std::all_of(rungs.begin(), rungs.end(), [](const Rung& rung) { return rung.limit.empty(); });
  }
};

Document races_of(const Findings& findings);
/// `width` is the room for the table; in too little, each machine shares a column with its JIT.
Document ladder_of(const Findings& findings, std::size_t width);
Document reason_of(const Findings& findings, const jmm::check::Verdict& verdict);

/// Says what was cut short, if anything was.
Document ending_of(const Findings& findings);

std::string text_of(const Findings& findings, TextStyle style);
/// One line, without its end.
std::string json_of(const Findings& findings);
Page page_of(const Findings& findings);

}  // namespace fenceline::report::check
