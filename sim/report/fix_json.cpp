#include <array>

#include "sim/report/fix_report.h"
#include "sim/report/json_line.h"

namespace fenceline::report {
namespace {

constexpr std::array<std::string_view, 5> kVerdicts{"repaired", "impossible", "interleaving", "no remedy", "unknown"};

OrderedJson steps_json(const std::vector<Fix::Step>& steps) {
  OrderedJson json = OrderedJson::array();
  for (const Fix::Step& step : steps) json.push_back({{"line", step.line}, {"summary", step.summary}});
  return json;
}

OrderedJson cycles_json(const std::optional<double>& mean) { return mean ? OrderedJson(*mean) : OrderedJson(); }

}  // namespace

std::string fix_json(const Fix& fix) {
  std::string lines;
  for (std::size_t at = 0; at < fix.machines.size(); ++at) {
    OrderedJson json{{"file", fix.file},
                     {"name", fix.name},
                     {"machine", fix.machines[at].name},
                     {"complete", fix.limit.empty()},
                     {"forbid", fix.outcome},
                     {"verdict", kVerdicts.at(static_cast<std::size_t>(fix.verdict))}};
    if (fix.machines[at].possible || fix.limit.empty()) json["possible"] = fix.machines[at].possible;
    if (!fix.limit.empty()) json["limit"] = fix.limit;
    if (!fix.example.empty()) json["example"] = fix.example;
    if (!fix.program.empty()) json["program"] = fix.program;
    if (fix.verdict == Fix::Verdict::Impossible) json["unneeded"] = steps_json(fix.unneeded);
    if (fix.verdict == Fix::Verdict::Repaired) {
      json["cycles_unchanged"] = cycles_json(fix.unchanged[at]);
      json["cycles_full_barriers"] = cycles_json(fix.full_barriers[at]);
    }
    for (const Fix::Repair& each : fix.repairs) {
      json["repairs"].push_back({{"cycles", cycles_json(each.cycles[at])},
                                 {"changes", steps_json(each.steps)},
                                 {"diff", each.diff},
                                 {"program", each.program}});
    }
    lines += json_line(json) + '\n';
  }
  return lines;
}

}  // namespace fenceline::report
