#include "sim/cli/run_trace.h"

#include <fmt/core.h>

#include <filesystem>

#include "models/coherence/untimed.h"
#include "sim/cli/playback.h"
#include "sim/input/error.h"
#include "sim/input/trace/address_trace.h"
#include "sim/report/answer.h"
#include "sim/report/output_file.h"
#include "sim/report/statistics_csv.h"
#include "sim/report/statistics_json.h"
#include "sim/report/statistics_text.h"
#include "sim/report/stream_writer.h"
#include "sim/report/vcd_writer.h"
#include "sim/run/profiler.h"

namespace fenceline::cli {
namespace {

struct FirstLines : hardware::Listener {
  void on(const hardware::Event& event) override {
    const bool is_change = event.kind == hardware::EventKind::State && window.holds(event.cycle);
    if (is_change && lines.size() < report::BusRun::kMostLines) lines.insert(event.line);
  }
  report::CycleWindow window;
  std::set<coherence::Line> lines;
};

/// `--trace`. A file begins with its cores and lines, which only a run can tell, so the trace is run twice.
report::Statistics save_run(const std::string& input, const input::Machine& machine, std::uint64_t seed,
                            const Arguments& arguments) {
  const std::string extension = input::extension_of(arguments.text("trace"));
  if (extension != ".jsonl" && extension != ".vcd") {
    throw input::Error(arguments.text("trace"), 0, "an address trace's run is saved as .jsonl or .vcd");
  }
  if (arguments.has("untimed")) throw input::Error("", 0, "--trace and --untimed do not go together");
  if (std::error_code ignored; input == "-" || std::filesystem::is_other(input, ignored)) {
    throw input::Error(input, 0, "--trace reads an address trace twice, so it must be a file and not a pipe");
  }
  const auto play = [&](hardware::Listener& listener) {
    return measure_trace(input, machine.config, seed, false, &listener);
  };
  report::OutputFile file(arguments.text("trace"));
  FirstLines first;
  first.window = window_of(arguments);
  const std::size_t cores = play(first).summary.cores.size();
  const report::BusRun run{input, machine.name, machine.config, cores, first.lines};
  const auto writer = extension == ".vcd" ? report::vcd_writer(file.stream(), run, first.window)
                                          : report::stream_writer(file.stream(), run, first.window);
  report::Statistics statistics = play(*writer);
  writer->finish("", statistics.summary.cycles.value_or(0));
  file.commit();
  return statistics;
}

}  // namespace

Option untimed_option() {
  return {"untimed", 0, "", "For an address trace: one access at a time, in the file's order; counters only."};
}

report::Statistics measure_trace(const std::string& input, const hardware::Config& config, std::uint64_t seed,
                                 bool is_untimed, hardware::Listener* listener) {
  input::AddressTrace trace = input::open_address_trace(input, config);
  const coherence::Geometry& geometry = config.cache.geometry;
  const auto name_of = [names = std::move(trace.names), split = coherence::AddressSplit(geometry.line)](
                           coherence::Line line, coherence::Spot spot) {
    for (const coherence::Exercise::Variable& each : names) {
      if (split.line(each.address) == line && split.spot(each.address) == spot) return each.name;
    }
    return std::string();
  };
  return {is_untimed ? coherence::run_untimed(trace.streams, config.protocol, geometry, seed)
                     : run::run_timed(trace.streams, config, seed, listener),
          geometry.line, name_of};
}

Reply run_trace(const std::string& input, Machines& machines, const Arguments& arguments) {
  const std::string format = arguments.text("format", "text");
  for (const std::string_view option : {"runs", "outcome", "max-cycles"}) {
    if (!arguments.has(option)) continue;
    throw input::Error(input, 0, fmt::format("--{} is for programs, and this is an address trace", option));
  }
  if (!arguments.has("trace") && (arguments.has("from") || arguments.has("to"))) {
    throw input::Error(input, 0, "an address trace has no timeline, so --from and --to need --trace");
  }
  if (format == "herd") throw input::Error(input, 0, "an address trace has no outcome to print in herd's format");

  const input::Machine& machine = machines.one_for({.name = input::kTraceMachine});
  const hardware::Config& config = machine.config;
  const std::uint64_t seed = arguments.number("seed").value_or(kTraceSeed);
  const report::Statistics statistics = arguments.has("trace")
                                            ? save_run(input, machine, seed, arguments)
                                            : measure_trace(input, config, seed, arguments.has("untimed"));
  if (format == "json") return {report::trace_json(input, machine.name, config.protocol.name, statistics)};
  if (format == "csv") return {report::statistics_csv(input, machine.name, statistics.summary)};
  const auto& cycles = statistics.summary.cycles;
  const std::string_view pace = cycles && statistics.summary.cores.size() > 1
                                    ? "Each core ran at its own pace; --untimed keeps the trace's order.\n"
                                    : "";
  return {fmt::format("{} on {}: {}\n{}; each cache has {}\n{}\n{}", report::printable(input),
                      report::printable(machine.name), cycles ? fmt::format("{} cycles", *cycles) : "untimed",
                      report::printable(config.protocol.name), report::describe_caches(config.cache.geometry), pace,
                      report::statistics_text(statistics, text_style().width))};
}

}  // namespace fenceline::cli
