#include "sim/report/statistics.h"

#include <fmt/format.h>

#include <map>

#include "sim/report/csv.h"
#include "sim/report/statistics_json.h"
#include "sim/report/terminal.h"

namespace fenceline::report {
namespace {

using coherence::ContendedLine;
using coherence::CoreSet;
using coherence::Counters;

constexpr std::size_t kShownLines = 5;
constexpr std::size_t kShownUses = 8;

Figure ratio(std::string_view name, std::uint64_t part, std::uint64_t whole) {
  const double value = whole == 0 ? 0 : std::min(1.0, static_cast<double>(part) / static_cast<double>(whole));
  return {name, fmt::format("{:.6f}", value), true};
}

std::vector<int> list_of(CoreSet cores) {
  std::vector<int> list;
  coherence::for_each_core(cores, [&](int core) { list.push_back(core); });
  return list;
}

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

/// Whether one core writes it and another uses it.
bool is_truly_shared(const ContendedLine::Use& use) {
  return use.writers != 0 && !std::has_single_bit(use.readers | use.writers);
}

std::string_view sharing_of(const ContendedLine& line) {
  if (line.true_sharing_misses + line.false_sharing_misses == 0) {
    return std::any_of(line.uses.begin(), line.uses.end(), is_truly_shared) ? "true" : "false";
  }
  return line.false_sharing_misses == 0 ? "true" : line.true_sharing_misses == 0 ? "false" : "true and false";
}

std::uint64_t offset_of(const Statistics& statistics, coherence::Spot spot) {
  return coherence::AddressSplit(statistics.line_bytes).address(coherence::Line{}, spot);
}

std::string name_of(const Statistics& statistics, const ContendedLine& line, coherence::Spot spot) {
  const std::string name = statistics.name_of ? statistics.name_of(line.line, spot) : "";
  return name.empty() ? fmt::format("+{:#x}", offset_of(statistics, spot)) : name;
}

std::string address_of(const Statistics& statistics, const ContendedLine& line) {
  return fmt::format("{:#x}", coherence::AddressSplit(statistics.line_bytes).address(line.line));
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

OrderedJson figures_json(const Counters& counters, std::optional<std::uint64_t> cycles) {
  OrderedJson json;
  for (const Figure& figure : figures_of(counters, cycles)) {
    if (figure.value.empty()) continue;
    json[std::string(figure.name)] =
        figure.is_ratio ? OrderedJson(std::stod(figure.value)) : OrderedJson(std::stoull(figure.value));
  }
  return json;
}

/// Each core's, then the sum.
std::vector<std::pair<std::string, Counters>> columns_of(const coherence::Summary& summary) {
  std::vector<std::pair<std::string, Counters>> columns;
  for (const Counters& core : summary.cores) columns.emplace_back(std::to_string(columns.size()), core);
  columns.emplace_back("all", summary.total());
  return columns;
}

}  // namespace

Statistics program_statistics(coherence::Summary summary, const isa::Program& program, const hardware::Layout& layout,
                              int line_bytes) {
  std::map<std::pair<coherence::Line, coherence::Spot>, std::string> names;
  for (isa::LocationId id = 0; id < program.locations.size() && !summary.contended.empty(); ++id) {
    std::string& name = names[{layout.words[id].line, layout.words[id].slot % 64}];
    name += (name.empty() ? "" : " or ") + program.locations[id].name;
  }
  return {std::move(summary), line_bytes, [names = std::move(names)](coherence::Line line, coherence::Spot spot) {
            return names.at({line, spot});
          }};
}

std::vector<Figure> figures_of(const Counters& counters, std::optional<std::uint64_t> cycles) {
  std::vector<Figure> figures;
  for (const coherence::CounterName& each : coherence::kCounterNames) {
    figures.push_back({each.name, each.is_timed && !cycles ? "" : std::to_string(counters.*each.count)});
    if (each.count == &Counters::write_misses) {
      figures.push_back(ratio("miss_rate", counters.misses(), counters.accesses()));
    } else if (each.count == &Counters::bus_cycles) {
      figures.push_back(cycles ? ratio("bus_use", counters.bus_cycles, *cycles) : Figure{"bus_use"});
    }
  }
  return figures;
}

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

std::string statistics_csv_heading() {
  std::vector<std::string> cells{"file", "machine", "core", "cycles"};
  for (const Figure& figure : figures_of({}, {})) cells.emplace_back(figure.name);
  return csv_line(cells);
}

std::string statistics_csv(const std::string& file, const std::string& machine, const coherence::Summary& summary) {
  std::string text;
  for (const auto& [core, counters] : columns_of(summary)) {
    std::vector<std::string> cells{file, machine, core, summary.cycles ? std::to_string(*summary.cycles) : ""};
    for (const Figure& figure : figures_of(counters, summary.cycles)) cells.push_back(figure.value);
    text += csv_line(cells);
  }
  return text;
}

void add_statistics(OrderedJson& json, const Statistics& statistics) {
  const coherence::Summary& summary = statistics.summary;
  OrderedJson cores = OrderedJson::array();
  for (const Counters& core : summary.cores) cores.push_back(figures_json(core, summary.cycles));
  OrderedJson lines = OrderedJson::array();
  for (const ContendedLine& line : summary.contended) {
    OrderedJson uses = OrderedJson::array();
    for (const ContendedLine::Use& use : line.uses) {
      uses.push_back({{"name", name_of(statistics, line, use.spot)},
                      {"written_by", list_of(use.writers)},
                      {"read_by", list_of(use.readers)}});
    }
    lines.push_back({{"address", address_of(statistics, line)},
                     {"sharing", sharing_of(line)},
                     {"invalidations", line.invalidations},
                     {"updates", line.updates},
                     {"true_sharing_misses", line.true_sharing_misses},
                     {"false_sharing_misses", line.false_sharing_misses},
                     {"uses", std::move(uses)}});
  }
  json["cores"] = std::move(cores);
  json["total"] = figures_json(summary.total(), summary.cycles);
  json["contended_lines"] = std::move(lines);
}

std::string trace_json(const std::string& file, const std::string& machine, const std::string& protocol,
                       const Statistics& statistics) {
  OrderedJson json{{"file", file}, {"machine", machine}, {"protocol", protocol}};
  if (statistics.summary.cycles) json["cycles"] = *statistics.summary.cycles;
  add_statistics(json, statistics);
  return json_line(json) + '\n';
}

}  // namespace fenceline::report
