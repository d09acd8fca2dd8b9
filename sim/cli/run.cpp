#include <fmt/core.h>

#include <algorithm>

#include "sim/cli/batch.h"
#include "sim/cli/playback.h"
#include "sim/cli/run_program.h"
#include "sim/cli/run_trace.h"
#include "sim/cli/shard.h"
#include "sim/input/error.h"
#include "sim/input/trace/address_trace.h"
#include "sim/report/statistics_csv.h"

namespace fenceline::cli {
namespace {

void check_options(const Arguments& arguments, std::size_t inputs) {
  constexpr std::pair<std::string_view, std::string_view> kExclusive[] = {
      {"runs", "outcome"}, {"runs", "trace"}, {"runs", "from"}, {"runs", "to"}, {"runs", "stats"}, {"outcome", "seed"}};
  for (const auto& [one, other] : kExclusive) {
    if (arguments.has(one) && arguments.has(other)) {
      throw input::Error("", 0, fmt::format("--{} and --{} do not go together", one, other));
    }
  }
  if (const std::string format = arguments.text("format");
      arguments.has("stats") && (format == "csv" || format == "herd")) {
    throw input::Error("", 0, "--stats goes with text or JSON; `sweep` saves a program's statistics as CSV");
  }
  if (arguments.has("trace") && inputs > 1) throw input::Error("", 0, "--trace saves one run, so it takes one input");
}

std::string csv_heading(const std::vector<std::string>& inputs) {
  const auto traces = std::ranges::count_if(inputs, input::is_address_trace);
  if (traces == 0) return report::answer_csv_heading(true);
  if (traces < std::ssize(inputs)) throw input::Error("", 0, "one CSV table cannot hold programs and address traces");
  return report::statistics_csv_heading();
}

Exit run(const Arguments& arguments) {
  const std::vector<std::string> inputs = inputs_of(arguments);
  check_options(arguments, inputs.size());
  Machines machines(arguments);
  const input::ReadOptions read = read_options(arguments);
  const auto answer = [&](const std::string& file) {
    if (input::is_address_trace(file)) return run_trace(file, machines, arguments);
    const auto source = load_program(file, read);
    if (arguments.has("untimed")) throw input::Error(file, 0, "--untimed is for address traces, and this is a program");
    const input::Machine& machine = machines.one_for(*source);
    if (!arguments.has("runs")) return run_once(file, *source, machine, arguments);
    // Several inputs have the cores among them already.
    return run_many(file, *source, machine, arguments, inputs.size() == 1 ? jobs_of(arguments) : 1);
  };
  return answer_each(arguments, inputs, answer, arguments.text("format") == "csv" ? csv_heading(inputs) : "");
}

}  // namespace

Command run_command() {
  std::vector<Option> options{
      machine_option(),
      set_option(),
      seed_option(),
      {"runs", 0, "N", "Make this many runs, and print a histogram of their outcomes."},
      {"outcome", 0, "ID", "Steer the machine to this outcome: an id, a unique part of one, or a condition."},
      {"trace", 0, "FILE", "Save the run as .html, .jsonl, .vcd or .json (Perfetto)."},
      from_option(),
      to_option(),
      {"stats", 0, "", "Print the statistics of a program's run, which JSON always holds."},
      untimed_option(),
      jit_option(),
      strategy_option(),
      thread_option(),
      class_option(),
      jobs_option(),
      shard_option(),
      format_option({"text", "json", "herd", "csv"}),
      max_cycles_option()};
  for (const Option& each : limit_options()) options.push_back(each);
  return {"run",
          "INPUT...",
          "Show what happens, cycle by cycle, on the timed machine.",
          options,
          {"run store-buffering", "run message-passing --runs 10000",
           "run load-buffering -m riscv --outcome 'r0 == 1 && r1 == 1'",
           "run '0 w 0; 1 w 8; 0 w 0' --untimed --set protocol=msi"},
          run};
}

}  // namespace fenceline::cli
