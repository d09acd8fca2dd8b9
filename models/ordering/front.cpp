// Whether a window's next instruction can be fetched.
#include <bit>

#include "models/isa/evaluate.h"
#include "models/ordering/window.h"

namespace fenceline::ordering {
namespace {

using isa::Op;

/// Bounds the work of one `settle`, where the machine sets no window.
constexpr std::uint64_t kMaxInFlight = 4096;
constexpr int kMostEntriesOfInstruction = 3;

}  // namespace

bool Window::is_bad_address(const isa::Instruction& instruction) const {
  if (!instruction.reads() && !instruction.writes()) return false;
  const Slot base = read(instruction.base);
  const Slot index = read(instruction.index);
  const isa::Value address = isa::evaluate(isa::Function::Add, isa::Type::I64, base.value, index.value);
  return base.known && index.known && context_->program.location_at(address) == isa::kNoLocation;
}

[[gnu::flatten]] Front Window::front() const {
  if (has_fetched_all()) return Front::End;
  const isa::Instruction& instruction = instruction_at(ahead_.front.pc);
  if (instruction.op == Op::Fail) return Front::End;
  if (ahead_.last_pass.is_idle &&
      (ahead_.last_pass.is_local || ahead_.retired_accesses <= ahead_.last_pass.first_access))
    return Front::Idle;

  const Model& model = context_->model;
  const std::uint64_t in_flight = ahead_.front.id - retired_.id;
  if (in_flight >= static_cast<std::uint64_t>(model.window)) return Front::WindowFull;
  // With no buffer at all, any instruction waits for the store before it.
  const bool needs_room = instruction.op == Op::Store || model.store_buffer == 0;
  if (needs_room && sets_.plain_stores != 0 && std::popcount(sets_.plain_stores) >= model.store_buffer) {
    return Front::BufferFull;
  }
  if (size_ + kMostEntriesOfInstruction >= kMaxEntries || in_flight >= kMaxInFlight) return Front::OutOfEntries;

  if (is_bad_address(instruction)) return Front::End;
  switch (instruction.op) {
    case Op::Branch: {
      const bool is_known =
          (read(instruction.a).known && read(instruction.b).known) || isa::is_always_zero(instruction);
      return is_known || instruction.target == ahead_.front.pc + 1 ? Front::Ready : Front::NeedsGuess;
    }
    case Op::Select: return read(instruction.base).known ? Front::Ready : Front::NeedsGuess;
    case Op::StoreConditional: return Front::NeedsPromise;
    case Op::CompareAndSwap: return model.rules.has(Rule::AtomicsInOneStep) ? Front::Ready : Front::NeedsPromise;
    default: return Front::Ready;
  }
}

}  // namespace fenceline::ordering
