#include "sim/explore/move_finder.h"

#include <bit>

namespace fenceline::explore {
namespace {

using ordering::Choice;
using ordering::Entry;
using ordering::Front;
using ordering::Window;

constexpr int kMaxLocalSteps = 50'000'000;
constexpr int kMaxGuesses = 20'000;

/// Whether every access that is still to be fetched will have to wait.
bool is_sealed(const ordering::Context& context, const Window& window) {
  if (window.pending() == 0) return false;
  // A barrier that could complete now has to, since when it empties the invalidate queue matters.
  if (context.model.shows_stale_lines() && window.retired() == window.next_id()) return false;
  const isa::Flow::Future& future = context.flow.future(window.next_pc());
  return (future.reads == 0 || window.wait_of_next(Entry::Kind::Load)) &&
         (future.writes == 0 || window.wait_of_next(Entry::Kind::Store));
}

isa::Op next_op(const ordering::Context& context, const Window& window) {
  return context.thread.code[window.next_pc()].op;
}

std::span<const Choice> choices_for(isa::Op op) {
  static constexpr std::array kChoices{Choice::No, Choice::Yes, Choice::YesAtOnce};
  return std::span(kChoices).first(op == isa::Op::CompareAndSwap ? 3 : 2);
}

}  // namespace

bool fetch_ahead(const ordering::Context& context, Window& window) {
  for (int steps = 0; window.front() == Front::Ready; ++steps) {
    if (next_op(context, window) != isa::Op::Compute && is_sealed(context, window)) break;
    if (steps == kMaxLocalSteps) return false;
    window.fetch();
  }
  return true;
}

void MoveFinder::find(std::uint32_t number, const StaleCopies& stale) {
  const Window& window = windows_[number];
  const Front front = window.front();
  const bool needs_choice =
      (front == Front::NeedsGuess || front == Front::NeedsPromise) && !is_sealed(context_, window);
  stale_ = &stale;
  pending_ = window.pending();

  if (needs_choice && front == Front::NeedsPromise) {
    add_promises(number);
  } else {
    add_accesses(number);
    const isa::Flow::Future& future = context_.flow.future(window.next_pc());
    if (future.reads != 0) charge_unfetched(window, Entry::Kind::Load, future.reads);
    if (future.writes != 0) charge_unfetched(window, Entry::Kind::Store, future.writes);
    if (needs_choice) speculate(window, true);
    if (front == Front::OutOfEntries && !is_sealed(context_, window)) rest_.is_cut = true;
  }
  if ((rest_.leads_to_reads | rest_.leads_to_writes) != 0 || rest_.is_cut) moves_.push_back(rest_);
}

void MoveFinder::add_promises(std::uint32_t number) {
  const Window& window = windows_[number];
  const isa::Op op = next_op(context_, window);
  for (const Choice choice : choices_for(op)) {
    moves_.push_back({.kind = Move::Kind::Promise,
                      .promise = choice,
                      .is_unfair = op == isa::Op::StoreConditional && choice == Choice::No,
                      .blocks = true,
                      .is_risky = true,
                      .window = number});
  }
  const isa::Flow::Future& future = context_.flow.future(window.retired_pc());
  charge(kNone, future.reads, future.writes);
  for (int at = 0; window.is_buffered(at); ++at)
    charge(kNone, 0, context_.program.bit_of(window.entries()[at].location));
}

bool MoveFinder::is_whole(const Entry& entry) const {
  return entry.atomic && context_.model.rules.has(ordering::Rule::AtomicsInOneStep);
}

void MoveFinder::add_accesses(std::uint32_t number) {
  const Window& window = windows_[number];
  for (ordering::Mask left = pending_; left != 0; left &= left - 1) {
    const int at = std::countr_zero(left);
    const Entry& entry = window.entries()[at];
    // The write of a one-step atomic goes with its read, which is the pending entry before it.
    const auto wait = is_whole(entry) && !entry.is_load()
                          ? ordering::Reason{.behind = std::bit_floor(pending_ & (ordering::bit(at) - 1))}
                          : window.wait_of(at, is_whole(entry));
    if (!wait) {
      first_move_[at] = static_cast<std::uint32_t>(moves_.size());
      add_access(number, at, false);
      continue;
    }
    first_move_[at] = first_move_before(wait, at);
    const isa::LocationSet touched = entry.location != isa::kNoLocation
                                         ? context_.program.bit_of(entry.location)
                                         : isa::touched_by(context_.program, context_.thread.code[entry.pc]);
    charge(first_move_[at], entry.is_load() ? touched : 0, entry.is_load() ? 0 : touched);
  }
}

std::uint32_t MoveFinder::first_move_before(const std::optional<ordering::Reason>& wait, int at) const {
  const ordering::Mask awaited = wait ? wait->behind & pending_ & (ordering::bit(at) - 1) : 0;
  return awaited == 0 ? kNone : first_move_[std::countr_zero(awaited)];
}

void MoveFinder::charge(std::uint32_t first, isa::LocationSet reads, isa::LocationSet writes) {
  Move& move = first == kNone ? rest_ : moves_[first];
  move.leads_to_reads |= reads;
  move.leads_to_writes |= writes;
}

void MoveFinder::charge_unfetched(const Window& window, Entry::Kind kind, isa::LocationSet locations) {
  const bool reads = kind == Entry::Kind::Load;
  const auto charge_to = [&](std::uint32_t first, isa::LocationSet some) {
    charge(first, reads ? some : 0, reads ? 0 : some);
    locations &= ~some;
  };
  const std::uint32_t first = first_move_before(window.wait_of_next(kind), static_cast<int>(window.entries().size()));
  const ordering::Rules rules = context_.model.rules;
  // What lies beyond a barrier that is yet to be fetched will wait for the accesses that are in flight now.
  if (first == kNone && rules.has(ordering::Rule::Barriers) && rules.has(ordering::Rule::Release)) {
    const isa::Flow::Future& future = context_.flow.future(window.next_pc());
    for (ordering::Mask left = pending_; left != 0 && locations != 0; left &= left - 1) {
      const int at = std::countr_zero(left);
      const Entry& entry = window.entries()[at];
      if (entry.no_return || first_move_[at] == kNone) continue;
      const isa::Pairs after_load = reads ? isa::kLoadLoad : isa::kLoadStore;
      const isa::Pairs after_store = reads ? isa::kStoreLoad : isa::kStoreStore;
      charge_to(first_move_[at], locations & ~future.before_barrier(entry.is_load() ? after_load : after_store));
    }
  }
  charge_to(first, locations);
}

void MoveFinder::add_access(std::uint32_t number, int at, bool is_guessed) {
  const Window& window = windows_[number];
  const Entry& entry = window.entries()[at];
  const isa::LocationSet line = memory_.line_of(entry.location).set;
  Move move{.at = static_cast<std::uint8_t>(at),
            .is_oldest = at == std::countr_zero(window.pending()),
            .blocks = context_.thread.code[entry.pc].blocks,
            .is_risky = is_guessed || (entry.is_load() && window.passes_unknown_store(at)),
            .window = number,
            .location = entry.location};
  if (entry.is_load()) move.reads = move.leads_to_reads = line;
  if (!entry.is_load() || is_whole(entry)) move.writes = move.leads_to_writes = line;
  if (!entry.is_load()) {
    move.kind = Move::Kind::Store;
  } else if (is_whole(entry)) {
    move.kind = Move::Kind::Atomic;
  } else if (const Entry* store = window.forwarding_store(at)) {
    move.kind = Move::Kind::LocalLoad;
    move.value = memory_.pack(store->value);
  }
  moves_.push_back(move);

  const std::optional<ValueId> old = move.kind == Move::Kind::Load ? stale_->find(entry.location) : std::nullopt;
  if (!old || !window.may_read_stale(at)) return;
  move.kind = Move::Kind::LocalLoad;
  move.value = *old;
  move.is_stale = move.is_unfair = true;
  moves_.push_back(move);
}

bool MoveFinder::speculate(const Window& window, bool collect) {
  const isa::Op op = next_op(context_, window);
  const bool only_loads_can_pass = op == isa::Op::Branch;
  if (only_loads_can_pass &&
      (context_.flow.future(window.next_pc()).reads == 0 || window.wait_of_next(Entry::Kind::Load))) {
    return false;
  }
  bool is_bounded = false;
  for (const Choice choice : choices_for(op)) {
    // If such a guess proves wrong, the run goes where the look ahead did not.
    const bool deepest = collect && op == isa::Op::Branch && window.guessed_repeats() >= repeats_ &&
                         speculate(window, choice == Choice::No ? Choice::Yes : Choice::No, false, false);
    is_bounded |= speculate(window, choice, deepest, collect);
  }
  return is_bounded;
}

bool MoveFinder::speculate(const Window& window, Choice choice, bool deepest, bool collect) {
  if (++guesses_ > kMaxGuesses) rest_.is_cut = true;
  if (rest_.is_cut) return false;
  Window guessed = window;
  guessed.fetch(choice, deepest);
  fetch_ahead(context_, guessed);
  const Front front = guessed.front();
  if (guessed.guessed_repeats() > repeats_ && front != Front::Idle) return true;

  std::uint32_t number = kNone;
  const ordering::Mask fetched = guessed.pending() & ~(ordering::bit(static_cast<int>(window.entries().size())) - 1);
  for (ordering::Mask left = collect ? fetched : 0; left != 0; left &= left - 1) {
    const int at = std::countr_zero(left);
    const Entry& entry = guessed.entries()[at];
    if ((is_whole(entry) && !entry.is_load()) || guessed.wait_of(at, is_whole(entry))) continue;
    if (number == kNone) number = windows_.add(guessed);
    add_access(number, at, true);
  }
  const bool needs_choice = front == Front::NeedsGuess || front == Front::NeedsPromise;
  if ((!needs_choice && front != Front::OutOfEntries) || is_sealed(context_, guessed)) return false;
  if (needs_choice) return speculate(guessed, collect);
  rest_.is_cut = true;
  return false;
}

}  // namespace fenceline::explore
