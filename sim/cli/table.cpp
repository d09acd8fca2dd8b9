#include "sim/report/table.h"

#include <fmt/core.h>

#include "sim/cli/run_trace.h"
#include "sim/input/error.h"
#include "sim/input/trace/address_trace.h"
#include "sim/report/answer.h"
#include "sim/report/homework.h"
#include "sim/report/statistics_text.h"

namespace fenceline::cli {
namespace {

Exit table(const Arguments& arguments) {
  const std::string& input = arguments.inputs.front();
  if (!input::is_address_trace(input)) {
    throw input::Error(input, 0, "`table` takes an address trace, or a sequence in quotes such as '0 r x; 1 w x=5'");
  }
  Machines machines(arguments);
  const hardware::Config& config = machines.one_for({.name = input::kTraceMachine}).config;
  const coherence::Geometry& geometry = config.cache.geometry;
  const coherence::Exercise exercise = input::read_exercise(input, arguments.text("start"), config);
  const coherence::Solution solution =
      solve(exercise, config.protocol, geometry, arguments.number("seed").value_or(kTraceSeed));
  if (!solution.missing_row.empty()) {
    throw input::Error(fmt::format("step {}", solution.rows.size() + 1), 0, solution.missing_row);
  }

  const bool is_blank = arguments.has("blank");
  const report::Table rows = report::homework_table(exercise, solution, config.protocol, geometry, is_blank);
  const std::string format = arguments.text("format", "text");
  if (format != "csv") {
    const std::string places = report::placement_text(exercise);
    fmt::print("{}; each cache has {}{}\n\n", report::printable(config.protocol.name),
               report::describe_caches(geometry), places.empty() ? "" : '\n' + places);
  }
  fmt::print("{}", is_blank && format == "text" ? report::ruled_table(rows) : report::format_table(rows, format));
  return Exit::Done;
}

}  // namespace

Command table_command() {
  return {"table",
          "INPUT",
          "Work a short sequence of accesses step by step, as homework asks.",
          {machine_option(),
           set_option(),
           {"start", 0, "STATE", "What caches and memory hold at first, such as '0 M x=5; memory x=3'."},
           {"blank", 0, "", "Leave the answers out, for a worksheet."},
           {"seed", 0, "N", "The seed of random replacement."},
           format_option({"text", "markdown", "csv"})},
          {"table '0 r x; 1 r x; 1 w x=5; 0 r x'", "table 'R1 W1 R2 W2' --set protocol=dragon --blank",
           "table '1 r x' --start '0 M x=5' --format markdown"},
          table};
}

}  // namespace fenceline::cli
