#include "models/ordering/window.h"

#include <algorithm>
#include <bit>

#include "models/isa/evaluate.h"

namespace fenceline::ordering {

[[gnu::flatten]] std::optional<Reason> Window::first_wait(int before, const Entry& later, Mask ignored) const {
  std::optional<Reason> wait;
  ordered_behind(context_->model.rules, entries().first(before), later, sets_.pending, [&](Reason reason) {
    const bool may_use_guesses = later.is_load() && reason.rule != Rule::InstructionBarriers;
    reason.behind &= (may_use_guesses ? sets_.pending : sets_.unsettled) & ~ignored;
    if (reason.behind != 0) wait = reason;
    return reason.behind != 0;
  });
  return wait;
}

std::optional<Reason> Window::wait_of(int at, bool whole) const {
  if (!whole) return first_wait(at, entries_[at], 0);
  const int write = write_half(at);
  const Mask own = bit(at) | bit(at + 1);
  if (auto wait = first_wait(at, entries_[at], 0)) return wait;
  if (auto wait = first_wait(write, entries_[write], own)) return wait;
  const Mask expected = entries_[at + 1].data & sets_.unsettled & ~own;
  return expected != 0 ? std::optional(Reason{Rule::DataDependency, expected}) : std::nullopt;
}

std::optional<Reason> Window::wait_of_next(Entry::Kind kind) const {
  return first_wait(static_cast<int>(size_), Entry{.kind = kind, .choice = Choice::Yes}, 0);
}

const Entry* Window::forwarding_store(int at) const {
  for (int earlier = at - 1; earlier >= 0; --earlier) {
    const Entry& entry = entries_[earlier];
    if (entry.is_store() && entry.has_location_of(entries_[at])) return entry.performed ? nullptr : &entry;
  }
  return nullptr;
}

bool Window::passes_unknown_store(int at) const {
  for (const Entry& entry : entries().first(at)) {
    if (entry.is_store() && (entry.needs & sets_.unsettled) != 0) return true;
  }
  return false;
}

bool Window::is_barrier_for_queue(const Entry& entry) const {
  const Rules rules = context_->model.rules;
  if (entry.kind == Entry::Kind::Fence) {
    return rules.has(Rule::Barriers) && (entry.pairs & (isa::kLoadLoad | isa::kStoreLoad)) != 0;
  }
  return (entry.acquire && rules.has(Rule::Acquire)) || (entry.atomic && rules.has(Rule::AtomicsDrain));
}

bool Window::may_read_stale(int at) const {
  const Entry& load = entries_[at];
  if (load.atomic || load.exclusive || (load.acquire && load.strong)) return false;
  const auto earlier = entries().first(at);
  return std::none_of(earlier.begin(), earlier.end(),
                      [this](const Entry& entry) { return is_barrier_for_queue(entry); });
}

bool Window::holds_reservation(int at) const {
  for (int earlier = at - 1; earlier >= 0; --earlier) {
    const Entry& entry = entries_[earlier];
    if (entry.exclusive) return entry.is_load() && entry.has_location_of(entries_[at]) && !entry.overwritten;
  }
  return reservation_ == entries_[at].location;
}

bool Window::breaks_promise() const {
  for (int at = buffered_; at < static_cast<int>(size_); ++at) {
    const Entry& entry = entries_[at];
    if (entry.is_load() && entry.atomic && entry.overwritten && !entries_[write_half(at)].performed) return true;
    if (!entry.exclusive || !entry.is_store() || entry.performed || entry.choice != Choice::Yes) continue;
    // An address that is not yet certain may still turn out to be the reserved one.
    const auto up_to_it = entries().first(at + 1);
    const auto is_uncertain = [this](const Entry& each) {
      return each.exclusive && (each.needs & sets_.unsettled) != 0;
    };
    if (!holds_reservation(at) && std::none_of(up_to_it.begin(), up_to_it.end(), is_uncertain)) return true;
  }
  return false;
}

void Window::perform_load(int at, isa::Value value, bool is_stale) {
  Entry& load = entries_[at];
  load.performed = true;
  sets_.performed_loads |= bit(at);
  load.value = value;
  load.overwritten = is_stale && is_watched(at);
}

std::optional<isa::Value> Window::perform_store(int at) {
  Entry& store = entries_[at];
  store.performed = true;
  only_drained_ = is_buffered(at);
  if (store.exclusive) store.choice = holds_reservation(at) ? Choice::Yes : Choice::No;
  if (store.atomic && entries_[entries_[at - 1].is_load() ? at - 1 : at - 2].overwritten) store.choice = Choice::No;
  return store.is_store() ? std::optional(store.value) : std::nullopt;
}

std::optional<isa::Value> Window::perform_atomic(int at, isa::Value old) {
  perform_load(at, old);
  const int write = write_half(at);
  const isa::Instruction& instruction = instruction_at(entries_[at].pc);
  Entry& store = entries_[write];
  if (instruction.op == isa::Op::Atomic) {
    store.value = isa::evaluate(instruction.function, instruction.type, old, store.value);
  } else {
    const bool matches = isa::evaluate(isa::Function::Equal, instruction.type, old, entries_[at + 1].value) != 0;
    store.choice = entries_[at + 1].choice = matches ? Choice::Yes : Choice::No;
  }
  return perform_store(write);
}

bool Window::is_watched(int at) const {
  const Entry& load = entries_[at];
  if (!load.is_load() || !load.performed || load.overwritten) return false;
  // While its own store is still to come, whatever another core writes is older than what the load has read.
  if (forwarding_store(at) != nullptr) return false;
  if (load.exclusive || (load.atomic && !entries_[write_half(at)].performed)) return true;
  if (!context_->model.rules.has(Rule::SameAddressLoads)) return false;
  const auto earlier = entries().first(at);
  return std::any_of(earlier.begin(), earlier.end(), [&](const Entry& entry) {
    return entry.is_load() && !entry.settled &&
           (entry.location == load.location || (entry.needs & sets_.unsettled) != 0);
  });
}

boost::container::small_vector<isa::LocationId, 4> Window::watched() const {
  boost::container::small_vector<isa::LocationId, 4> locations;
  if (reservation_ != isa::kNoLocation) locations.push_back(reservation_);
  for (Mask left = sets_.performed_loads; left != 0; left &= left - 1) {
    const int at = std::countr_zero(left);
    if (is_watched(at)) locations.push_back(entries_[at].location);
  }
  return locations;
}

void Window::snoop(isa::LocationId location) {
  if (reservation_ == location) reservation_ = isa::kNoLocation;
  for (int at = buffered_; at < static_cast<int>(size_); ++at) {
    if (entries_[at].location == location && is_watched(at)) entries_[at].overwritten = true;
  }
}

std::optional<isa::Ending> Window::ending() const {
  if (size_ != 0) return std::nullopt;
  if (has_fetched_all()) return isa::Ending::Finished;
  const Front state = front();
  if (state == Front::Idle) return isa::Ending::Stale;
  return state == Front::End ? std::optional(isa::Ending::Error) : std::nullopt;
}

void Window::append_key(std::vector<std::uint32_t>& key) const {
  const isa::Flow& flow = context_->flow;
  key.push_back(retired_.pc);
  key.push_back(static_cast<std::uint32_t>(ahead_.front.id - retired_.id) << 16 |
                static_cast<std::uint32_t>(size_) << 8 | static_cast<std::uint32_t>(buffered_));
  key.push_back(reservation_);
  flow.for_each_live(retired_.pc, [&](isa::Register reg) { append_value(key, registers_[reg]); });
  for (int at = 0; at < static_cast<int>(size_); ++at) {
    const Entry& entry = entries_[at];
    key.push_back(entry.pc << 10 | (entry.missed ? 512U : 0U) | static_cast<std::uint32_t>(entry.pairs) << 5 |
                  static_cast<std::uint32_t>(entry.choice) << 3 | (entry.performed ? 4U : 0U) |
                  (entry.overwritten ? 2U : 0U) | (entry.deepest ? 1U : 0U));
    if (at < buffered_) key.push_back(entry.location);
    if (at < buffered_ || (entry.is_load() && entry.performed)) append_value(key, entry.value);
  }
}

}  // namespace fenceline::ordering
