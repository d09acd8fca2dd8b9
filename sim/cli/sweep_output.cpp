#include "sim/cli/sweep_output.h"

#include <fmt/core.h>

#include <algorithm>

#include "sim/cli/options.h"
#include "sim/input/error.h"
#include "sim/input/suggestion.h"
#include "sim/input/trace/words.h"
#include "sim/report/output_file.h"
#include "sim/report/plots.h"

namespace fenceline::cli {

std::vector<Option> sweep_output_options() {
  return {{"output", 'o', "FILE", "Save every row and counter as CSV, and print no table."},
          {"plot", 0, "FILE", "Save a page of plots, as HTML."},
          {"show", 0, "FIGURE,...", "What the table and the plots show. Default: cycles,miss_rate,bus_bytes."},
          format_option({"text", "markdown", "csv", "json"})};
}

std::vector<std::string> shown_figures(const Arguments& arguments, const std::vector<std::string>& heading) {
  const std::vector<std::string_view> known(std::find(heading.begin(), heading.end(), "outcome"),
                                            heading.end() - report::kSweepTail.size());
  const std::string list = arguments.text("show");
  std::vector<std::string> figures;
  for (const std::string_view name : input::trace::split_words(list, ", ")) {
    if (std::find(known.begin(), known.end(), name) == known.end()) {
      throw input::Error("--show", 0, fmt::format("there is no figure '{}'; {}", name, input::suggestion(name, known)));
    }
    figures.emplace_back(name);
  }
  return figures;
}

Exit publish(const report::SweepRows& rows, const Arguments& arguments) {
  const std::vector<std::string> shown = shown_figures(arguments, rows.heading());
  const std::string format = arguments.text("format", arguments.has("output") ? "" : "text");
  if (arguments.has("output")) report::save_file(arguments.text("output"), rows.csv());
  if (arguments.has("plot")) report::save_file(arguments.text("plot"), report::plots_page(rows.view(shown)));
  if (format == "csv") {
    fmt::print("{}", rows.csv());
  } else if (format == "json") {
    fmt::print("{}", rows.json());
  } else if (!format.empty()) {
    fmt::print("{}", report::format_table(rows.view(shown).table, format));
  }
  if (rows.stopped() == 0) return Exit::Done;
  fmt::print(stderr, "fenceline: {} of the runs did not end; their outcome is {}\n", rows.stopped(),
             report::kStoppedOutcome);
  return Exit::Limit;
}

}  // namespace fenceline::cli
