#include "sim/run/result.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <stdexcept>

#include "models/ordering/outcome.h"

namespace fenceline::run {
namespace {

bool is_in_loop(const isa::Thread& thread, isa::Pc pc) {
  return std::any_of(thread.code.begin() + pc, thread.code.end(),
                     [pc](const isa::Instruction& each) { return each.op == isa::Op::Branch && each.target <= pc; });
}

Waiting waiting_of(const ordering::Window& window, hardware::CoreId core, const isa::Thread& thread) {
  Waiting waiting{.core = core,
                  .has_ended = window.ending().value_or(isa::Ending::Stale) != isa::Ending::Stale,
                  .pc = window.next_pc()};
  for (ordering::Mask left = window.pending(); left != 0 && !waiting.rule; left &= left - 1) {
    const int at = std::countr_zero(left);
    if (!std::exchange(waiting.is_access, true)) waiting.pc = window.entries()[at].pc;
    const auto wait = window.wait_of(at);
    if (!wait || window.entries()[at].pc == waiting.pc) continue;
    waiting.rule = wait->rule;
    waiting.held = window.entries()[at].pc;
  }
  waiting.is_in_loop = !waiting.has_ended && is_in_loop(thread, waiting.pc);
  return waiting;
}

}  // namespace

isa::Outcome outcome_on(const hardware::Machine& machine, const isa::Program& program, std::uint64_t working) {
  return ordering::outcome_of(
      program, [&](int core) -> const ordering::Window& { return machine.window(core); },
      [&](isa::LocationId location) { return machine.value_of(location); }, working);
}

Result result_on(const hardware::Machine& machine, const isa::Program& program) {
  if (const auto cycles = machine.finished_at()) return {outcome_on(machine, program, 0), *cycles};
  Result result{.cycles = machine.now()};
  for (hardware::CoreId core = 0; core < static_cast<int>(program.threads.size()); ++core) {
    result.waiting.push_back(waiting_of(machine.window(core), core, program.threads[core]));
  }
  return result;
}

std::vector<std::uint32_t> snapshot(const hardware::Machine& machine, const isa::Program& program) {
  std::vector<std::uint32_t> key;
  for (hardware::CoreId core = 0; core < std::ssize(program.threads); ++core) machine.window(core).append_key(key);
  for (isa::LocationId location = 0; location < program.locations.size(); ++location) {
    ordering::append_value(key, machine.value_of(location));
  }
  return key;
}

void preload(hardware::Machine& machine, const hardware::Job& job) {
  const auto& states = job.config.protocol.states;
  for (const isa::StartingCopy& copy : job.program.starting_copies) {
    const auto state =
        std::find_if(states.begin(), states.end(), [&](const auto& each) { return each.name == copy.state; });
    if (state == states.end()) {
      throw std::runtime_error(fmt::format("protocol {} has no state {}", job.config.protocol.name, copy.state));
    }
    if (state == states.begin()) continue;
    machine.preload(copy.core, job.layout.words[copy.location].line,
                    static_cast<coherence::State>(state - states.begin()));
  }
}

}  // namespace fenceline::run
