#include "models/isa/flow.h"

#include "models/isa/evaluate.h"

namespace fenceline::isa {
namespace {

bool falls_through(const Instruction& instruction) {
  if (instruction.op != Op::Branch) return instruction.op != Op::Fail;
  return instruction.a.is_register() || instruction.b.is_register() ||
         evaluate(instruction.function, instruction.type, instruction.a.constant, instruction.b.constant) == 0;
}

std::uint64_t bit_in(std::size_t word, Register reg) {
  return reg != kNoRegister && reg / 64 == word ? std::uint64_t{1} << (reg % 64) : 0;
}

}  // namespace

LocationId fixed_location(const Program& program, const Instruction& instruction) {
  const Operand& base = instruction.base;
  const Operand& index = instruction.index;
  if ((!instruction.reads() && !instruction.writes()) || base.is_register() || index.is_register()) return kNoLocation;
  return program.location_at(evaluate(Function::Add, Type::I64, base.constant, index.constant));
}

LocationSet touched_by(const Program& program, const Instruction& access) {
  if (access.base.is_register() || access.index.is_register()) return access.may_touch;
  return program.bit_of(fixed_location(program, access));
}

Flow::Flow(const Program& program, int thread) : words_(program.threads[thread].registers.size() / 64 + 1) {
  const std::vector<Instruction>& code = program.threads[thread].code;
  const auto end = static_cast<Pc>(code.size());
  live_.resize((end + 1) * words_);
  futures_.resize(end + 1);
  for (const Observation& observation : program.observations) {
    if (observation.thread != thread || observation.any) continue;
    live_[end * words_ + observation.index / 64] |= std::uint64_t{1} << (observation.index % 64);
  }
  for (Pc pc = 0; pc < end; ++pc) {
    if (code[pc].op == Op::Branch && code[pc].target <= pc) futures_[code[pc].target].is_loop_head = has_loops_ = true;
  }
  for (bool changed = true; changed; changed = changed && has_loops_) {
    changed = false;
    for (Pc pc = end; pc-- > 0;) changed |= update(program, code[pc], pc);
  }
}

bool Flow::update(const Program& program, const Instruction& instruction, Pc pc) {
  const Pc taken = instruction.op == Op::Branch ? instruction.target : pc + 1;
  const Pc next = falls_through(instruction) ? pc + 1 : taken;
  const bool goes_on = instruction.op != Op::Fail;

  const bool is_pure = instruction.op == Op::Compute || instruction.op == Op::Select;
  const bool matters = !is_pure || (instruction.dst != kNoRegister && is_live(next, instruction.dst));
  bool changed = false;
  for (std::size_t word = 0; word < words_; ++word) {
    std::uint64_t live =
        goes_on ? live_[next * words_ + word] | live_[taken * words_ + word] : live_[live_.size() - words_ + word];
    live &= ~bit_in(word, instruction.dst);
    for (const Operand* operand : {&instruction.a, &instruction.b, &instruction.base, &instruction.index}) {
      if (matters) live |= bit_in(word, operand->reg);
    }
    changed |= live != live_[pc * words_ + word];
    live_[pc * words_ + word] = live;
  }

  Future& future = futures_[pc];
  const Future before = future;
  if (goes_on) {
    future.reads = futures_[next].reads | futures_[taken].reads;
    future.writes = futures_[next].writes | futures_[taken].writes;
    future.uses_reservation = futures_[next].uses_reservation || futures_[taken].uses_reservation;
  }
  const LocationSet reads = instruction.reads() ? touched_by(program, instruction) : 0;
  const LocationSet writes = instruction.writes() ? touched_by(program, instruction) : 0;
  future.reads |= reads;
  future.writes |= writes;
  for (std::size_t each = 0; goes_on && each < future.unfenced.size(); ++each) {
    const unsigned pair = 1U << each;
    if (instruction.op == Op::Fence && (instruction.pairs & pair) != 0) continue;
    // A release is a barrier for itself alone.
    const LocationSet own = (pair & (kLoadLoad | kStoreLoad)) != 0 ? reads : instruction.release ? 0 : writes;
    future.unfenced[each] = own | futures_[next].unfenced[each] | futures_[taken].unfenced[each];
  }
  if (instruction.op == Op::LoadLinked) future.uses_reservation = false;
  if (instruction.op == Op::StoreConditional) future.uses_reservation = true;
  return changed || future != before;
}

}  // namespace fenceline::isa
