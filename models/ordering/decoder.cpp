#include "models/ordering/decoder.h"

#include "models/isa/evaluate.h"

namespace fenceline::ordering {
namespace {

using isa::Op;
using Kind = Entry::Kind;
using Cause = Correction::Cause;
using Effect = Correction::Effect;

constexpr std::uint64_t kUnknownMark = 0xd1b54a32d192ed03ULL;

Choice choice_of(bool yes) { return yes ? Choice::Yes : Choice::No; }

std::uint64_t mix(std::uint64_t hash, std::uint64_t value) {
  hash = (hash ^ value) * 0x9e3779b97f4a7c15ULL;
  return hash ^ (hash >> 29);
}

}  // namespace

void Window::Decoder::fetch(Choice choice, bool deepest) {
  offered_ = choice;
  deepest_ = deepest;
  step();
  while (w_.entries_.size() > w_.size_) w_.entries_.pop_back();
}

void Window::fetch(Choice choice, bool deepest) { Decoder(*this).fetch(choice, deepest); }

[[gnu::flatten]] void Window::Decoder::step() {
  const isa::Instruction& instruction = w_.instruction_at(w_.ahead_.front.pc);
  const bool is_oldest = w_.ahead_.front.id == w_.retired_.id;
  const std::size_t first = w_.size_;
  next_pc_ = w_.ahead_.front.pc + 1;
  const Slot result = evaluate(instruction);
  if (instruction.dst != isa::kNoRegister) {
    // Field by field: a copy of the whole would wait for the stores that have just built it.
    Slot& slot = w_.ahead_.slots[instruction.dst];
    slot.value = result.value;
    slot.needs = result.needs;
    slot.depends = result.depends;
    slot.known = result.known;
  }
  w_.ahead_.front = {next_pc_, w_.ahead_.front.id + 1};
  if (is_oldest && can_retire(first)) retire(instruction, first, result.value);
  arrive();
}

inline Window::Slot Window::Decoder::evaluate(const isa::Instruction& instruction) {
  switch (instruction.op) {
    case Op::Compute: return compute(instruction);
    case Op::Select: return select(instruction);
    case Op::Branch: branch(instruction); break;
    case Op::Load:
    case Op::LoadLinked: return load(instruction);
    case Op::Store: store(instruction, w_.read(instruction.a), Choice::Yes); break;
    case Op::StoreConditional: return store_conditional(instruction);
    case Op::Atomic: return atomic(instruction);
    case Op::CompareAndSwap: return compare_and_swap(instruction);
    case Op::Fence: add(begin(Kind::Fence, instruction.pairs)); break;
    case Op::InstructionBarrier: add(begin(Kind::InstructionBarrier)); break;
    case Op::Delay:
    case Op::Fail: break;
  }
  return {};
}

// Registers

inline Window::Slot Window::Decoder::combine(isa::Function function, isa::Type type, const Slot& a,
                                             const Slot& b) const {
  const bool known = a.known && b.known;
  return {known ? isa::evaluate(function, type, a.value, b.value) : unknown(), a.needs | b.needs, a.depends | b.depends,
          known};
}

inline isa::Value Window::Decoder::unknown() const { return static_cast<isa::Value>(w_.ahead_.front.id); }

inline Window::Slot Window::Decoder::compute(const isa::Instruction& instruction) const {
  const Slot result = combine(instruction.function, instruction.type, w_.read(instruction.a), w_.read(instruction.b));
  return isa::is_always_zero(instruction) ? Slot{0, 0, result.depends} : result;
}

inline Mask Window::Decoder::counted(const Slot& slot, Rule rule) const {
  return rules_.has(rule) ? slot.depends : slot.needs;
}

// Entries

/// The next entry of this instruction, with what was known of it before. It is worked on where it will stay, just
/// behind the renewed ones, until `add` counts it among them.
inline Entry& Window::Decoder::begin(Kind kind, isa::Pairs pairs) {
  is_new_ = w_.ahead_.front.id >= end_ || !has_old_entry();
  if (!is_new_) {
    if (old_++ != w_.size_) w_.entries_[w_.size_] = w_.entries_[old_ - 1];
    return w_.entries_[w_.size_];
  }
  if (old_ == w_.size_) make_room();
  Entry& entry = w_.entries_[w_.size_] = Entry{};
  entry.kind = kind;
  entry.pairs = pairs;
  entry.performed = kind != Kind::Load && kind != Kind::Store;
  entry.pc = w_.ahead_.front.pc;
  entry.id = w_.ahead_.front.id;
  return entry;
}

[[gnu::noinline]] void Window::Decoder::make_room() {
  if (old_ == w_.entries_.size()) {
    w_.entries_.emplace_back();
  } else {
    w_.entries_.emplace(w_.entries_.begin() + static_cast<std::ptrdiff_t>(old_));
  }
  ++old_;
}

Mask Window::Decoder::add(Entry& entry, bool is_in_doubt) {
  const Mask own = bit(static_cast<int>(w_.size_++));
  const bool is_settled = entry.performed && !is_in_doubt;
  if (!entry.performed) w_.sets_.pending |= own;
  if (!is_settled) w_.sets_.unsettled |= own;
  if (!entry.performed && entry.is_plain_store()) w_.sets_.plain_stores |= own;
  if (entry.performed && entry.is_load()) w_.sets_.performed_loads |= own;
  if (entry.settled != is_settled) entry.settled = is_settled;
  return own;
}

// Choices

/// Sets which way the entry goes; returns false if it was thought to go the other way.
inline bool Window::Decoder::choose(Entry& entry, const Slot& condition) {
  if (is_new_) {
    entry.choice = offered_;
    entry.guessed = !condition.known;
    entry.deepest = deepest_;
  }
  if (!condition.known) return true;
  const Choice actual = choice_of(condition.value != 0);
  const bool was_right = is_new_ || entry.choice == actual;
  entry.choice = actual;
  return was_right;
}

[[gnu::noinline]] void Window::Decoder::correct(Cause cause, Effect effect, const Entry& entry) {
  corrections_.push_back({cause, effect, entry.id, entry.pc, entry.deepest});
  redo_ = cause;
}

inline void Window::Decoder::branch(const isa::Instruction& instruction) {
  Slot condition = compute(instruction);
  if (instruction.target == next_pc_) condition = {0, 0, condition.depends};
  // The usual branch of a counted loop: known at its fetch, and so no entry then or now.
  if (condition.depends == 0 && !has_old_entry()) {
    if (condition.value != 0) next_pc_ = instruction.target;
    return;
  }
  Entry& entry = begin(Kind::Branch);
  if (!choose(entry, condition)) {
    correct(Cause::Guess, Effect::LaterDiscarded, entry);
    end_ = entry.id + 1;
    entry.missed = entry.deepest;
  }
  if (entry.choice == Choice::Yes) next_pc_ = instruction.target;
  if (!condition.known) ++w_.ahead_.counts.open_guesses;
  entry.deepest = entry.deepest && !condition.known;
  entry.needs = condition.needs;
  entry.data = counted(condition, Rule::ControlDependency);
  // A guess that was missed keeps its entry until it retires, which is when the miss counts.
  if (condition.depends != 0 || entry.missed) add(entry, (entry.data & w_.sets_.unsettled) != 0);
}

inline Window::Slot Window::Decoder::select(const isa::Instruction& instruction) {
  const Slot condition = w_.read(instruction.base);
  Entry& entry = begin(Kind::Select);
  if (!choose(entry, condition)) correct(Cause::Guess, Effect::None, entry);
  entry.data = counted(condition, Rule::DataDependency);
  const Mask own = add(entry, (entry.data & w_.sets_.unsettled) != 0);
  const Slot chosen = w_.read(entry.choice == Choice::Yes ? instruction.a : instruction.b);
  return combine(isa::Function::First, instruction.type, chosen, Slot{0, own, own});
}

// Accesses

inline Entry& Window::Decoder::begin_access(Kind kind, const isa::Instruction& instruction) {
  Entry& entry = begin(kind);
  const Slot address =
      combine(isa::Function::Add, isa::Type::I64, w_.read(instruction.base), w_.read(instruction.index));
  entry.needs = address.needs;
  entry.address = address.depends;
  if (is_new_ || entry.location == isa::kNoLocation || redo_) {
    const isa::LocationId before = entry.location;
    entry.location = address.known ? w_.context_->program.location_at(address.value) : isa::kNoLocation;
    if (!is_new_ && entry.location != before) newly_located_ |= bit(static_cast<int>(w_.size_));
  }
  if (is_new_) annotate(entry, instruction);
  ++w_.ahead_.counts.accesses;
  return entry;
}

inline void Window::Decoder::annotate(Entry& entry, const isa::Instruction& instruction) {
  entry.atomic = instruction.is_read_modify_write();
  entry.exclusive = instruction.op == Op::LoadLinked || instruction.op == Op::StoreConditional;
  entry.strong = instruction.strong;
  entry.no_return = instruction.no_return && entry.is_load();
  // An atomic's read acquires and its write releases; with both, later accesses wait for the write too.
  entry.acquire =
      instruction.acquire && !instruction.no_return && (!entry.atomic || entry.is_load() || instruction.release);
  entry.release = instruction.release && !(entry.atomic && entry.is_load());
}

inline Window::Slot Window::Decoder::load(const isa::Instruction& instruction) {
  Entry& entry = begin_access(Kind::Load, instruction);
  if (entry.performed && !entry.settled) check_early_load(entry);
  const Mask own = add(entry, entry.performed && w_.sets_.unsettled != 0 && rests_on_guess(entry));
  return {entry.performed ? isa::narrow(instruction.type, entry.value) : unknown(), own, own, entry.performed};
}

/// Takes a load back if what has become known since shows that it read the wrong store.
[[gnu::noinline]] void Window::Decoder::check_early_load(Entry& load) {
  std::optional<Cause> cause = redo_;
  for (int at = static_cast<int>(w_.size_) - 1; at >= 0 && !cause; --at) {
    const Entry& earlier = w_.entries_[at];
    if (!earlier.is_access() || !earlier.has_location_of(load)) continue;
    if (earlier.is_store()) {
      if ((newly_located_ & bit(at)) != 0) cause = Cause::Address;
      break;
    }
    if (load.overwritten && !earlier.performed && rules_.has(Rule::SameAddressLoads)) cause = Cause::Overwritten;
  }
  if (!cause) return;
  load.performed = load.overwritten = false;
  correct(*cause, Effect::LoadRedone, load);
}

[[gnu::noinline]] bool Window::Decoder::rests_on_guess(const Entry& load) const {
  const auto is_unsettled = [this](Mask entries) { return (entries & w_.sets_.unsettled) != 0; };
  bool follows_own_store = false;
  for (int at = static_cast<int>(w_.size_) - 1; at >= 0; --at) {
    const Entry& earlier = w_.entries_[at];
    if (is_unsettled(earlier.needs)) return true;
    if (!earlier.is_access() || !earlier.has_location_of(load) || follows_own_store) continue;
    if (earlier.is_load() && !earlier.settled && rules_.has(Rule::SameAddressLoads)) return true;
    follows_own_store = earlier.is_store();
  }
  return ordered_behind(rules_, w_.entries(), load, w_.sets_.pending,
                        [&](const Reason& reason) { return is_unsettled(reason.behind); });
}

inline Mask Window::Decoder::store(const isa::Instruction& instruction, const Slot& value, Choice choice,
                                   bool changes_nothing) {
  Entry& entry = begin_access(Kind::Store, instruction);
  if (is_new_) entry.choice = choice;
  if (is_new_ && entry.exclusive) entry.guessed = choice != Choice::Open;
  if (entry.choice == Choice::No) entry.performed = true;
  if (!entry.performed) entry.value = isa::narrow(instruction.type, value.value);
  entry.data = counted(value, Rule::DataDependency);
  if (entry.is_store() && !changes_nothing) ++w_.ahead_.counts.changes;
  return add(entry);
}

/// Whether the last load-linked has read this value. A store-conditional of it then changes nothing.
inline bool Window::Decoder::is_linked_value(const Slot& value, isa::Type type) const {
  for (std::size_t at = w_.size_; value.known && at-- > 0;) {
    const Entry& entry = w_.entries_[at];
    if (entry.exclusive) return entry.is_load() && entry.performed && entry.value == isa::narrow(type, value.value);
  }
  return value.known && retired_link_ == isa::narrow(type, value.value);
}

inline Window::Slot Window::Decoder::store_conditional(const isa::Instruction& instruction) {
  const Slot value = w_.read(instruction.a);
  const Mask own = store(instruction, value, offered_, is_linked_value(value, instruction.type));
  const Entry& entry = w_.entries_[w_.size_ - 1];
  if (entry.choice == Choice::Open) return {unknown(), own, own, false};
  if (entry.choice == Choice::No) return {1};
  return {0, 0, rules_.has(Rule::StatusDependency) ? own : 0};
}

[[gnu::noinline]] Window::Slot Window::Decoder::atomic(const isa::Instruction& instruction) {
  const Slot operand = w_.read(instruction.a);
  const Slot old = load(instruction);
  const bool swaps = instruction.function == isa::Function::Second;
  Slot value = swaps ? operand : combine(instruction.function, instruction.type, old, operand);
  // Until the read has performed, the entry keeps the operand for perform_atomic.
  if (!old.known) value.value = operand.value;
  store(instruction, value, Choice::Yes,
        old.known && value.known && old.value == isa::narrow(instruction.type, value.value));
  return old;
}

[[gnu::noinline]] Window::Slot Window::Decoder::compare_and_swap(const isa::Instruction& instruction) {
  const Slot expected = w_.read(instruction.b);
  const Slot desired = w_.read(instruction.a);
  const Slot old = load(instruction);
  const Slot matches = combine(isa::Function::Equal, instruction.type, old, expected);
  Entry& compare = begin(Kind::Compare);
  if (is_new_) compare.choice = offered_;
  if (is_new_) compare.guessed = offered_ != Choice::Open;
  if (matches.known && (matches.value == 0) != (compare.choice == Choice::No)) {
    correct(Cause::BrokenPromise, Effect::None, compare);
  }
  compare.value = expected.value;
  compare.data = counted(matches, Rule::DataDependency);
  const Mask own = add(compare, (compare.data & w_.sets_.unsettled) != 0);
  const Slot picked{0, own, own};
  const bool is_at_once = compare.choice == Choice::YesAtOnce;
  store(instruction, combine(isa::Function::First, instruction.type, desired, picked),
        is_at_once ? Choice::Yes : compare.choice,
        old.known && desired.known && old.value == isa::narrow(instruction.type, desired.value));
  return is_at_once ? combine(isa::Function::First, instruction.type, expected, picked) : old;
}

// Retiring

inline bool Window::Decoder::can_retire(std::size_t first) const {
  if (first == w_.size_) return true;
  const Entry& entry = w_.entries_[first];
  if (entry.is_plain_store()) return entry.performed || w_.context_->model.store_buffer > 0;
  // The reservation starts when the store that the load read from has performed.
  if (entry.exclusive && entry.is_load() && w_.forwarding_store(static_cast<int>(first)) != nullptr) return false;
  return (w_.sets_.unsettled >> first) == 0;
}

inline void Window::Decoder::retire(const isa::Instruction& instruction, std::size_t first, isa::Value result) {
  w_.retired_.pc = next_pc_;
  ++w_.retired_.id;
  w_.ahead_.retired_accesses = w_.ahead_.counts.accesses;
  if (instruction.dst != isa::kNoRegister) {
    w_.registers_[instruction.dst] = result;
    w_.ahead_.slots[instruction.dst] = Slot{result};
  }
  if (first != w_.size_) {
    const Entry& entry = w_.entries_[first];
    w_.retired_missed_guess_ |= entry.missed;
    if (entry.exclusive) retired_link_ = entry.is_load() ? std::optional(entry.value) : std::nullopt;
    if (entry.exclusive) w_.reservation_ = entry.is_load() && !entry.overwritten ? entry.location : isa::kNoLocation;
    const Mask kept = bit(static_cast<int>(first)) - 1;
    w_.size_ = first;
    w_.sets_.pending &= kept;
    w_.sets_.unsettled &= kept;
    newly_located_ &= entry.is_plain_store() ? kept << 1 | 1 : kept;
    w_.sets_.plain_stores &= kept;
    w_.sets_.performed_loads &= kept;
    buffer(first);
  }
  if (!w_.context_->flow.future(w_.retired_.pc).uses_reservation) w_.reservation_ = isa::kNoLocation;
}

/// Keeps what still matters of a retired entry: a store that has not performed, or a fence behind one.
void Window::Decoder::buffer(std::size_t at) {
  Entry& entry = w_.entries_[at];
  entry.needs = entry.address = entry.data = 0;
  const bool is_fence_behind_store =
      entry.kind == Kind::Fence && w_.size_ > 0 && (entry.pairs & (isa::kStoreLoad | isa::kStoreStore)) != 0;
  if (w_.is_barrier_for_queue(entry) && !(is_fence_behind_store && (entry.pairs & isa::kStoreLoad) != 0)) {
    w_.flushes_queue_ = true;
  }
  if (entry.performed && !is_fence_behind_store) return;
  if (is_fence_behind_store) {
    if ((entry.pairs & isa::kStoreLoad) == 0) entry.pairs = isa::kStoreStore;
    Entry& last = w_.entries_[w_.size_ - 1];
    if (last.kind == Kind::Fence) {
      // Merged, so that a loop with a fence in it does not fill the window.
      if ((entry.pairs & ~last.pairs) != 0) last.pc = entry.pc;
      last.pairs |= entry.pairs;
      return;
    }
  }
  if (at != w_.size_) w_.entries_[w_.size_] = entry;
  add(w_.entries_[w_.size_]);
  ++w_.buffered_;
}

// Loops

void Window::Decoder::arrive() {
  const isa::Flow& flow = w_.context_->flow;
  w_.ahead_.last_pass = {};
  const bool is_head = flow.future(w_.ahead_.front.pc).is_loop_head;
  if (!is_head && (w_.ahead_.front.pc != w_.ahead_.lap_start || !flow.has_loops())) return;
  Laps::Arrival now = w_.ahead_.counts;
  now.pc = w_.ahead_.front.pc;
  flow.for_each_live(now.pc, [&](isa::Register reg) {
    const Slot& slot = w_.ahead_.slots[reg];
    const auto value = static_cast<std::uint64_t>(slot.value);
    now.registers = mix(now.registers, slot.known ? value : value ^ kUnknownMark);
    now.known_registers = mix(now.known_registers, slot.known ? value : kUnknownMark);
  });
  w_.ahead_.last_pass = w_.ahead_.laps.arrive(now, is_head);
}

}  // namespace fenceline::ordering
