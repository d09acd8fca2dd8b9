#include "sim/report/statistics_text.h"

#include <fmt/format.h>

#include "sim/report/terminal.h"

namespace fenceline::report {
namespace {

using coherence::ContendedLine;
using coherence::CoreSet;
using coherence::Counters;

constexpr std::size_t kShownLines = 5;
constexpr std::size_t kShownUses = 8;

/// `core 2`, `cores 0, 2-7`
std::string cores_text(CoreSet cores) {
  std::vector<std::string> runs;
  for (CoreSet left = cores; left != 0;) {
    const int first = std::countr_zero(left);
    const int last = first + std::countr_one(left >> first) - 1;
    runs.push_back(first == last ? std::to_string(first) : fmt::format("{}-{}", first, last));
    left &= ~CoreSet{1} << last;
  }
  return fmt::format("{} {}", std::has_single_bit(cores) ? "core" : "cores", fmt::join(runs, ", "));
}

std::string contended_text(const Statistics& statistics, const ContendedLine& line) {
  std::vector<std::string> costs;
  if (line.invalidations > 0) costs.push_back(counted(line.invalidations, "invalidation"));
  if (line.updates > 0) costs.push_back(counted(line.updates, "update"));
  if (line.true_sharing_misses > 0) costs.push_back(counted(line.true_sharing_misses, "true sharing miss"));
  if (line.false_sharing_misses > 0) costs.push_back(counted(line.false_sharing_misses, "false sharing miss"));
  std::string text =
      fmt::format("Line {}, {} sharing: {}\n", address_of(statistics, line), sharing_of(line), fmt::join(costs, ", "));

  // Where there is no room for all, those that are written matter more.
  std::vector<ContendedLine::Use> uses = line.uses;
  if (uses.size() > kShownUses) {
    std::stable_partition(uses.begin(), uses.end(), [](const ContendedLine::Use& use) { return use.writers != 0; });
    uses.resize(kShownUses);
    std::ranges::sort(uses, {}, &ContendedLine::Use::spot);
  }
  Table table;
  for (const ContendedLine::Use& use : uses) {
    table.push_back({"", name_of(statistics, line, use.spot),
                     use.writers == 0 ? "" : "written by " + cores_text(use.writers),
                     use.readers == 0 ? "" : "read by " + cores_text(use.readers)});
  }
  if (!table.empty()) text += format_table(table, "text");
  return text + (uses.size() < line.uses.size() ? fmt::format("  and {} more\n", line.uses.size() - uses.size()) : "");
}

}  // namespace

std::string statistics_text(const Statistics& statistics, int width) {
  const coherence::Summary& summary = statistics.summary;
  Table table{{"core"}};
  for (const auto& [core, counters] : columns_of(summary)) {
    table[0].push_back(core);
    std::size_t row = 1;
    for (const Figure& figure : figures_of(counters, summary.cycles)) {
      const bool is_rare = figure.name == "unclassified_misses" && summary.total().unclassified_misses == 0;
      if (figure.value.empty() || is_rare) continue;
      if (row == table.size()) table.push_back({std::string(figure.name)});
      table[row++].push_back(figure.is_ratio ? fmt::format("{:.2f}%", 100 * std::stod(figure.value)) : figure.value);
    }
  }
  std::string text = folded_table(table, static_cast<std::size_t>(width));
  if (summary.total().unclassified_misses > 0) {
    text +=
        "\nThe run used more lines than are remembered, so some misses are unclassified, and the list of contended\n"
        "lines may leave some out.\n";
  }
  for (std::size_t at = 0; at < std::min(summary.contended.size(), kShownLines); ++at) {
    text += (at == 0 ? "\nMost contended lines\n" : "") + contended_text(statistics, summary.contended[at]);
  }
  return text;
}

std::string sharing_text(const Statistics& statistics) {
  const Counters total = statistics.summary.total();
  const std::vector<ContendedLine>& lines = statistics.summary.contended;
  return fmt::format("The whole run had {}{}; --stats shows every counter.\n{}",
                     counted(total.invalidations, "invalidation"),
                     total.updates_received > 0 ? " and " + counted(total.updates_received, "update") : "",
                     lines.empty() ? "" : contended_text(statistics, lines.front()));
}

Table sharing_table(const std::vector<std::pair<std::string, coherence::Summary>>& runs) {
  constexpr std::array kShown{&Counters::read_misses,          &Counters::write_misses,  &Counters::true_sharing_misses,
                              &Counters::false_sharing_misses, &Counters::invalidations, &Counters::updates_received,
                              &Counters::bus_transactions};
  Table table{{""}, {"cycles"}};
  for (const auto& [name, summary] : runs) {
    table[0].push_back(name);
    table[1].push_back(std::to_string(summary.cycles.value_or(0)));
  }
  for (const coherence::CounterName& each : coherence::kCounterNames) {
    if (std::ranges::find(kShown, each.count) == kShown.end()) continue;
    std::vector<std::string>& row = table.emplace_back(1, std::string(each.name));
    for (const auto& [name, summary] : runs) row.push_back(std::to_string(summary.total().*each.count));
  }
  return table;
}

std::string describe_caches(const coherence::Geometry& geometry) {
  constexpr std::array<std::string_view, 3> kPolicies{"LRU", "FIFO", "random replacement"};
  return fmt::format("{} bytes in {} of {}, {}-byte lines, {}", geometry.size, counted(geometry.sets(), "set"),
                     counted(static_cast<unsigned>(geometry.ways), "way"), geometry.line,
                     kPolicies.at(static_cast<std::size_t>(geometry.replacement)));
}

}  // namespace fenceline::report
