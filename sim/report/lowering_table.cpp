#include "sim/report/lowering_table.h"

#include <fmt/format.h>

#include <map>

#include "models/jmm/spelling.h"
#include "sim/report/json_line.h"
#include "sim/report/wrapped_table.h"

namespace fenceline::report {
namespace {

using ordering::Rule;

/// The rule that makes each of jmm::kBarrierNames needless.
constexpr std::array kKeptBy{Rule::LoadsInOrder, Rule::StoresWaitForLoads, Rule::LoadsWaitForStores,
                             Rule::StoresInOrder};

/// Why a barrier, or a part of it, has no instruction of its own.
std::string why_vanished(const jmm::Row& row, const ordering::Rules& rules) {
  if (!row.absorbed.empty()) return row.absorbed;
  std::vector<std::string> reasons;
  for (std::size_t i = 0; i < kKeptBy.size(); ++i) {
    if ((row.free >> i & 1) == 0) continue;
    if (!rules.has(kKeptBy.at(i))) {
      reasons.push_back(fmt::format("the table has no {}, though the rules need one", jmm::kBarrierNames.at(i)));
    } else if (row.instructions.empty()) {
      reasons.emplace_back(text_of(kKeptBy.at(i)).name);
    }
  }
  return fmt::to_string(fmt::join(reasons, "; "));
}

using Cell = WrappedTable::Cell;
using Line = WrappedTable::Row;
constexpr std::size_t kFirstMachine = 3;

std::vector<Line> lines_of(std::size_t thread, const std::vector<Lowered>& machines) {
  std::map<std::size_t, std::pair<const jmm::Site*, Line>> keyed;
  for (std::size_t m = 0; m < machines.size(); ++m) {
    for (const jmm::Row& row : machines[m].threads[thread]) {
      auto& [site, line] =
          keyed
              .try_emplace(row.key, row.only_leads_on ? nullptr : row.site.get(), Line(kFirstMachine + machines.size()))
              .first->second;
      if (row.barrier != 0) line[2] = {{jmm::barrier_name(row.barrier), Ink::Yellow}, {row.reason, Ink::Dim}};
      Cell& cell = line[kFirstMachine + m];
      for (const std::string& each : row.instructions)
        cell.push_back({each, row.barrier != 0 ? Ink::Yellow : Ink::Plain});
      const std::string why = why_vanished(row, machines[m].rules);
      if (!why.empty()) cell.push_back({fmt::format("({}{})", cell.empty() ? "nothing: " : "", why), Ink::Dim});
    }
  }
  std::vector<Line> lines;
  const jmm::Site* previous = nullptr;
  for (auto& [key, entry] : keyed) {
    auto& [site, line] = entry;
    if (site != nullptr && (previous == nullptr || previous->line != site->line || previous->source != site->source)) {
      line[0] = {{site->line == 0 ? "" : fmt::to_string(site->line), Ink::Dim}};
      line[1] = {{site->source}};
    }
    if (site != nullptr) previous = site;
    lines.push_back(std::move(line));
  }
  return lines;
}

}  // namespace

std::string lowering_table(const jmm::Program& program, const std::vector<Lowered>& machines, TextStyle style) {
  std::vector<Line> lines;
  for (std::size_t thread = 0; thread < program.threads.size(); ++thread) {
    if (thread > 0) lines.emplace_back(kFirstMachine + machines.size());
    Line& heading = lines.emplace_back(
        Line{{{"line", Ink::Bold}}, {{program.threads[thread].name, Ink::Bold}}, {{"barrier", Ink::Bold}}});
    for (const Lowered& each : machines) heading.push_back({{each.machine, Ink::Bold}});
    for (Line& line : lines_of(thread, machines)) lines.push_back(std::move(line));
  }
  return WrappedTable{.rows = std::move(lines), .hang = 1}.text(style);
}

std::string lowering_json(const std::string& file, const jmm::Program& program, const Lowered& lowered) {
  OrderedJson json{{"file", file}, {"machine", lowered.machine}, {"threads", OrderedJson::array()}};
  for (std::size_t thread = 0; thread < program.threads.size(); ++thread) {
    OrderedJson rows = OrderedJson::array();
    for (const jmm::Row& row : lowered.threads[thread]) {
      rows.push_back({{"line", row.site->line}, {"source", row.site->source}, {"instructions", row.instructions}});
      if (row.barrier == 0) continue;
      rows.back()["barrier"] = jmm::barrier_name(row.barrier);
      rows.back()["reason"] = row.reason;
      rows.back()["vanished"] = why_vanished(row, lowered.rules);
    }
    json["threads"].push_back({{"name", program.threads[thread].name}, {"rows", std::move(rows)}});
  }
  return json_line(json) + '\n';
}

}  // namespace fenceline::report
