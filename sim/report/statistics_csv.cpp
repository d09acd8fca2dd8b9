#include "sim/report/statistics_csv.h"

#include "sim/report/csv.h"

namespace fenceline::report {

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

}  // namespace fenceline::report
