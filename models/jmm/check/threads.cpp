#include "models/jmm/check/threads.h"

#include <algorithm>

#include "models/isa/evaluate.h"

namespace fenceline::jmm::check {
namespace {

/// A loop that touches no memory counts as a step after this many passes, so that an endless one is seen as a cycle.
constexpr int kPassesInStep = 256;

}  // namespace

Threads::Threads(const Actions& actions, std::optional<Guards> guards) : actions_(actions), guards_(std::move(guards)) {
  for (std::size_t thread = 0; thread < program().threads.size(); ++thread) {
    prospects_.emplace_back(actions, static_cast<int>(thread));
  }
}

bool Threads::has_loops() const {
  return std::ranges::any_of(prospects_, [](const Prospects& it) { return it.flow().has_loops(); });
}

PointId Threads::start(int thread) { return run(thread, 0, program().threads[thread].registers); }

PointId Threads::after(PointId id, Value result) {
  Point& point = points_[id];
  if (const auto known = point.after.find(result); known != point.after.end()) return known->second;
  std::vector<Value> registers = point.registers;
  isa::Pc pc = point.next.pc;
  if (point.next.mode != Mode::None) {
    const isa::Instruction& step = instruction(point.next);
    if (step.dst != isa::kNoRegister) registers[step.dst] = isa::narrow(step.type, result);
    ++pc;
  }
  return point.after[result] = run(point.next.thread, pc, std::move(registers));
}

PointId Threads::run(int thread, isa::Pc pc, std::vector<Value> registers) {
  const std::vector<isa::Instruction>& code = program().threads[thread].code;
  Point point{.registers = std::move(registers)};
  for (int passes = 0; pc < code.size() && actions_.modes[thread][pc] == Mode::None && passes < kPassesInStep;) {
    const isa::Instruction& step = code[pc];
    if (step.op == isa::Op::Fail) break;
    const Value a = point.value_of(step.a);
    const Value b = point.value_of(step.b);
    const Value result = step.op == isa::Op::Select ? isa::narrow(step.type, point.value_of(step.base) != 0 ? a : b)
                                                    : isa::evaluate(step.function, step.type, a, b);
    if (step.dst != isa::kNoRegister) point.registers[step.dst] = result;
    const bool jumps = step.op == isa::Op::Branch && result != 0;
    if (jumps && step.target <= pc) ++passes;
    pc = jumps ? step.target : pc + 1;
  }
  for (std::size_t reg = 0; reg < point.registers.size(); ++reg) {
    if (!prospects_[thread].flow().is_live(pc, static_cast<isa::Register>(reg))) point.registers[reg] = 0;
  }
  const auto [found, is_new] = ids_.try_emplace({thread, pc, point.registers}, static_cast<PointId>(points_.size()));
  if (is_new) {
    point.next = {.thread = thread, .pc = pc, .point = found->second};
    describe_next(point);
    points_.push_back(std::move(point));
  }
  return found->second;
}

void Threads::describe_next(Point& point) const {
  Action& next = point.next;
  if (next.pc == program().threads[next.thread].code.size()) {
    point.status = Point::Status::Finished;
    return;
  }
  const isa::Instruction& step = instruction(next);
  next.mode = actions_.modes[next.thread][next.pc];
  next.reads = step.reads();
  next.writes = step.writes();
  next.blocks = step.blocks;
  next.may_race = !guards_ || guards_->may_race(next.thread, next.pc);
  if (next.mode == Mode::Freeze) next.written = point.value_of(step.base);
  if (next.is_external()) next.seen = point.value_of(step.b);
  if (next.writes || next.is_external()) next.written = isa::narrow(step.type, point.value_of(step.a));
  const bool accesses = next.reads || next.writes;
  if (accesses) {
    next.location = program().location_at(
        isa::evaluate(isa::Function::Add, isa::Type::I64, point.value_of(step.base), point.value_of(step.index)));
  }
  if (step.op == isa::Op::Fail || (accesses && next.location == isa::kNoLocation)) point.status = Point::Status::Failed;
}

}  // namespace fenceline::jmm::check
