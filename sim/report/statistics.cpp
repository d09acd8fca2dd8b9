#include "sim/report/statistics.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <map>

namespace fenceline::report {
namespace {

using coherence::ContendedLine;
using coherence::Counters;

Figure ratio(std::string_view name, std::uint64_t part, std::uint64_t whole) {
  const double value = whole == 0 ? 0 : std::min(1.0, static_cast<double>(part) / static_cast<double>(whole));
  return {name, fmt::format("{:.6f}", value), true};
}

/// Whether one core writes it and another uses it.
bool is_truly_shared(const ContendedLine::Use& use) {
  return use.writers != 0 && !std::has_single_bit(use.readers | use.writers);
}

std::uint64_t offset_of(const Statistics& statistics, coherence::Spot spot) {
  return coherence::AddressSplit(statistics.line_bytes).address(coherence::Line{}, spot);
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

std::string_view sharing_of(const ContendedLine& line) {
  if (line.true_sharing_misses + line.false_sharing_misses == 0) {
    return std::any_of(line.uses.begin(), line.uses.end(), is_truly_shared) ? "true" : "false";
  }
  return line.false_sharing_misses == 0 ? "true" : line.true_sharing_misses == 0 ? "false" : "true and false";
}

std::string name_of(const Statistics& statistics, const ContendedLine& line, coherence::Spot spot) {
  const std::string name = statistics.name_of ? statistics.name_of(line.line, spot) : "";
  return name.empty() ? fmt::format("+{:#x}", offset_of(statistics, spot)) : name;
}

std::string address_of(const Statistics& statistics, const ContendedLine& line) {
  return fmt::format("{:#x}", coherence::AddressSplit(statistics.line_bytes).address(line.line));
}

std::vector<std::pair<std::string, Counters>> columns_of(const coherence::Summary& summary) {
  std::vector<std::pair<std::string, Counters>> columns;
  for (const Counters& core : summary.cores) columns.emplace_back(std::to_string(columns.size()), core);
  columns.emplace_back("all", summary.total());
  return columns;
}

}  // namespace fenceline::report
