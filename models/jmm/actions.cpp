#include "models/jmm/actions.h"

#include <fmt/core.h>

#include "models/jmm/spelling.h"

namespace fenceline::jmm {
namespace {

std::string spell(const Step& step, Speller& speller) {
  const isa::Instruction& it = step.instruction;
  if (step.mode == Mode::Freeze) return "freeze " + speller.value(it.base);
  if (step.mode == Mode::Internal && it.op == isa::Op::Delay) return "print";
  if (it.op == isa::Op::Fence) return barrier_name(it.pairs);
  if (!it.reads() && !it.writes()) return speller.neutral(step);
  const std::string& place = step.site->place;
  switch (step.mode) {
    case Mode::MonitorEnter: return "lock " + place;
    case Mode::MonitorExit: return "unlock " + place;
    case Mode::Start: return "start " + place;
    case Mode::Started: return "begin";
    case Mode::End: return "end";
    case Mode::Join: return "join " + place;
    default: return fmt::format("{} {}", it.is_read_modify_write() ? "update" : it.reads() ? "read" : "write", place);
  }
}

std::vector<isa::LocationId> locations_of(const Step& step, const Program& program) {
  if (!step.instruction.reads() && !step.instruction.writes()) return {};
  std::vector<isa::LocationId> locations;
  for (const Value address : step.site->touches) locations.push_back(program.data.location_at(address));
  return locations;
}

/// Output needs no instruction on a machine, but the Java Memory Model counts it as an action.
Thread with_external_actions(Thread thread) {
  for_each_statement(thread.body, [](Statement& statement) {
    if (statement.kind != Statement::Kind::Print) return;
    statement.kind = Statement::Kind::Delay;
    statement.mode = Mode::Internal;
  });
  return thread;
}

}  // namespace

Actions actions_of(const Program& program) {
  Actions actions{.fields = program.fields};
  std::vector<isa::Thread> threads;
  for (std::size_t i = 0; i < program.threads.size(); ++i) {
    Steps steps = flatten(program, i, with_external_actions(program.threads[i]));
    Speller speller(program, steps.registers);
    auto& touches = actions.touches.emplace_back();
    for (Step& step : steps.list) {
      step.spelling = spell(step, speller);
      if (!step.is_label) touches.push_back(locations_of(step, program));
    }
    threads.push_back(assemble(std::move(steps), observed_registers(program, i), &actions.modes.emplace_back()));
  }
  actions.program = link(program, std::move(threads));
  return actions;
}

}  // namespace fenceline::jmm
