#include <fmt/core.h>

#include "sim/cli/batch.h"
#include "sim/cli/options.h"
#include "sim/input/error.h"
#include "sim/report/lowering_table.h"

namespace fenceline::cli {
namespace {

Exit lower(const Arguments& arguments) {
  const auto source = load_program(arguments.inputs.front(), read_options(arguments));
  const jmm::Program* program = source->java();
  if (program == nullptr) {
    throw input::Error(source->text.file, 0, "a litmus test is instructions already; `lower` takes a scenario or Java");
  }
  const jmm::Strategy strategy = compile_options(arguments).strategy;
  Machines machines(arguments);
  std::vector<report::Lowered> all;
  for (const input::Machine* machine : machines.all_for(*source)) {
    report::Lowered& lowered = all.emplace_back(report::Lowered{machine->name, machine->model.rules});
    for (std::size_t i = 0; i < program->threads.size(); ++i) {
      jmm::lower_thread(*program, i, program->threads[i], machine->target, strategy, &lowered.threads.emplace_back());
    }
  }
  if (arguments.text("format") == "json") {
    for (const report::Lowered& each : all)
      fmt::print("{}", report::lowering_json(arguments.inputs.front(), *program, each));
  } else {
    fmt::print("{}", report::lowering_table(*program, all, text_style()));
  }
  return Exit::Done;
}

}  // namespace

Command lower_command() {
  return {"lower",
          "INPUT",
          "Show the barriers and instructions that each machine gets, and why.",
          {machines_option(), set_option(), strategy_option(), thread_option(), class_option(),
           format_option({"text", "json"})},
          {"lower message-passing-fixed -m x86-tso,armv8", "lower Example.java --strategy acquire-release"},
          lower};
}

}  // namespace fenceline::cli
