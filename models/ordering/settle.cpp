// After an access: evaluates what is in flight afresh, or as much of it as can have changed.
#include <algorithm>
#include <bit>

#include "models/ordering/decoder.h"

namespace fenceline::ordering {
namespace {

/// With fewer instructions in flight, evaluating them all is quicker than looking for those that can be left.
constexpr std::uint64_t kManyInFlight = 12;

}  // namespace

void Window::reset(const Context& context) {
  context_ = &context;
  retired_ = {};
  registers_.assign(context.thread.registers.begin(), context.thread.registers.end());
  ahead_.slots.resize(registers_.size());
  reservation_ = isa::kNoLocation;
  entries_.clear();
  buffered_ = 0;
  flushes_queue_ = only_drained_ = false;
  Decoder(*this).restart();
}

std::vector<Correction> Window::settle(bool is_quick) { return Decoder(*this).settle(is_quick); }

std::vector<Correction> Window::Decoder::settle(bool is_quick) {
  end_ = w_.ahead_.front.id;
  ++w_.settlings_;
  const Sets sets = w_.sets_;
  // Nothing computes from a buffered store, so only a load that has performed could care that it has drained.
  if (std::exchange(w_.only_drained_, false) && sets.performed_loads == 0) {
    renew_buffer();
    keep_rest(sets);
    return {};
  }
  const Mask fresh_starts = is_quick && end_ - w_.retired_.id >= kManyInFlight ? find_fresh_starts() : 0;
  if (fresh_starts == 0) {
    evaluate_again(0);
    return std::move(corrections_);
  }
  Ahead before = w_.ahead_;
  if (!evaluate_again(fresh_starts)) {
    before.retired_accesses += w_.ahead_.retired_accesses;
    w_.ahead_ = before;
    keep_rest(sets);
  }
  return std::move(corrections_);
}

bool Window::Decoder::evaluate_again(Mask fresh_starts) {
  restart();
  while (w_.ahead_.front.id < end_) {
    if (w_.ahead_.last_pass.is_idle) note_idle_pass();
    if (has_old_entry()) {
      if (!redo_ && (fresh_starts & bit(static_cast<int>(old_))) != 0) return false;
      const bool may_have_new_address = redo_ || w_.entries_[old_].location == isa::kNoLocation;
      if (may_have_new_address && w_.is_bad_address(w_.instruction_at(w_.next_pc()))) {
        corrections_.push_back(
            {Correction::Cause::Address, Correction::Effect::LaterDiscarded, w_.next_id() - 1, w_.next_pc()});
        break;
      }
    }
    step();
  }
  w_.entries_.resize(w_.size_);
  return true;
}

void Window::Decoder::restart() {
  Ahead& ahead = w_.ahead_;
  ahead.front = w_.retired_;
  renew_buffer();
  for (std::size_t reg = 0; reg < ahead.slots.size(); ++reg) ahead.slots[reg] = Slot{w_.registers_[reg]};
  ahead.laps.clear();
  ahead.counts = {};
  ahead.retired_accesses = 0;
  ahead.lap_start = w_.retired_.pc;
  arrive();
}

void Window::Decoder::renew_buffer() {
  const auto buffered = static_cast<std::size_t>(w_.buffered_);
  w_.size_ = 0;
  w_.sets_ = {};
  w_.buffered_ = 0;
  w_.ran_past_idle_pass_ = w_.retired_missed_guess_ = false;
  for (old_ = 0; old_ < buffered; ++old_) buffer(old_);
}

/// The loads from which on no access has performed and nothing is computed from an earlier entry. Such a load cannot
/// retire, so whatever becomes of the entries before it, it and all after it would be evaluated as they were.
Mask Window::Decoder::find_fresh_starts() const {
  Mask used = 0;
  for (const Slot& slot : w_.ahead_.slots) used |= slot.depends;
  Mask starts = 0;
  for (int at = static_cast<int>(w_.size_) - 1; at >= w_.buffered_; --at) {
    const Entry& entry = w_.entries_[at];
    const bool is_access = entry.is_load() || entry.kind == Entry::Kind::Store;
    // A branch with no `data` has an entry for a dependency that the rules do not count, and may lose it.
    if (is_access ? entry.performed : entry.kind == Entry::Kind::Branch && entry.data == 0) break;
    used |= entry.needs | entry.address | entry.data;
    if (entry.is_load() && (used & (bit(at) - 1)) == 0) starts |= bit(at);
  }
  return starts;
}

/// Moves the entries that were not renewed up to those that were.
void Window::Decoder::keep_rest(const Sets& before) {
  const std::size_t from = old_;
  const std::size_t to = w_.size_;
  const auto moved = [from, to](Mask mask) { return mask >> from << to; };
  w_.sets_.pending |= moved(before.pending);
  w_.sets_.unsettled |= moved(before.unsettled);
  w_.sets_.plain_stores |= moved(before.plain_stores);
  const auto first = w_.entries_.begin();
  w_.entries_.erase(first + static_cast<std::ptrdiff_t>(to), first + static_cast<std::ptrdiff_t>(from));
  w_.size_ = w_.entries_.size();
  const std::size_t gap = from - to;
  for (Entry& entry : std::span(w_.entries_.data() + to, w_.size_ - to)) {
    entry.needs >>= gap;
    entry.address >>= gap;
    entry.data >>= gap;
  }
  for (Slot& slot : w_.ahead_.slots) {
    slot.needs >>= gap;
    slot.depends >>= gap;
  }
}

void Window::Decoder::note_idle_pass() {
  for (std::size_t later = old_; later < w_.entries_.size(); ++later) {
    const Entry& entry = w_.entries_[later];
    if (entry.missed || (entry.is_load() && entry.performed && !entry.settled)) w_.ran_past_idle_pass_ = true;
  }
}

}  // namespace fenceline::ordering
