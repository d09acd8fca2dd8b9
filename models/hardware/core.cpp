#include "models/hardware/core.h"

namespace fenceline::hardware {

using ordering::Choice;
using ordering::Correction;
using ordering::Entry;
using ordering::Front;

Core::Core(const sc_core::sc_module_name& name, const World& world, CoreId id)
    : sc_module(name), world_(world), id_(id), alarm_(world), accesses_(world, id) {
  SC_METHOD(step);
  sensitive << alarm_.event();
  dont_initialize();
}

void Core::reset(const ordering::Context* context) {
  alarm_.cancel();
  accesses_.clear();
  context_ = context;
  told_retired_ = 0;
  told_full_ = false;
  finished_at_.reset();
  if (context == nullptr) return;
  window_.reset(*context);
  fetch_at_ = world_.pacer->start_delay(id_);
  alarm_.set(fetch_at_);
}

void Core::wake() {
  store_buffer->update(false);
  alarm_.set(world_.now());
}

void Core::step() {
  alarm_.rang();
  if (fetch_at_ <= world_.now()) fetch();
  if (fetch_at_ > world_.now() && !window_.has_fetched_all()) alarm_.set(fetch_at_);

  const ordering::Mask mine = window_.pending() & ~window_.plain_stores();
  alarm_.set(
      accesses_.scan(window_, mine, 0, [this](const IssueQueue::Item& item, int at) { return issue(item, at); }));
}

// Fetching

void Core::fetch() {
  const ordering::Mask stores_before = window_.plain_stores();
  int fetched = 0;
  while (fetched < world_.config->core.width && fetch_at_ <= world_.now() && fetch_one()) ++fetched;
  if (fetched > 0) fetch_at_ = std::max(fetch_at_, world_.now() + 1);
  note_progress();
  if (window_.plain_stores() != stores_before) store_buffer->update(false);
}

bool Core::fetch_one() {
  const Front front = window_.front();
  const std::uint64_t id = window_.next_id();
  const isa::Pc pc = window_.next_pc();
  if (front == Front::End || front == Front::Idle) return false;
  if (front == Front::WindowFull || front == Front::BufferFull || front == Front::OutOfEntries) {
    if (std::exchange(told_full_, true)) return false;
    world_.emit(id_,
                [&] { return Event{.kind = EventKind::Full, .pc = pc, .value = front == Front::BufferFull ? 1 : 0}; });
    return false;
  }
  const isa::Instruction& instruction = context_->thread.code[pc];
  const std::optional<Choice> choice =
      front == Front::Ready ? Choice::Open : world_.pacer->choose(id_, id, pc, instruction);
  if (!choice) return false;

  told_full_ = false;
  world_.emit(id_, [&] { return Event{.kind = EventKind::Fetch, .id = id, .pc = pc}; });
  if (front == Front::NeedsGuess) {
    world_.emit(id_, [&] {
      return Event{.kind = EventKind::Guess, .id = id, .pc = pc, .value = *choice == Choice::No ? 0 : 1};
    });
  } else if (*choice == Choice::No) {
    world_.emit(id_, [&] { return Event{.kind = EventKind::NoStore, .id = id, .pc = pc}; });
  }
  window_.fetch(*choice);
  if (instruction.op == isa::Op::Delay) fetch_at_ = world_.now() + static_cast<Cycle>(instruction.a.constant);
  return true;
}

// Accesses

bool Core::has_lost_reservation(int at) const {
  const Entry& entry = window_.entries()[at];
  return entry.exclusive && !entry.is_load() && !window_.holds_reservation(at);
}

/// Returns false if the window has changed.
bool Core::issue(const IssueQueue::Item& item, int at) {
  const Entry& entry = window_.entries()[at];
  if (const Entry* store = item.writes() ? nullptr : store_buffer->forward(at)) {
    accesses_.erase(item);
    perform_load(at, store->value, LoadSource::Forwarded, store->id);
  } else if (has_lost_reservation(at)) {
    accesses_.erase(item);
    isa::Value untouched = 0;
    note_store(at, window_.perform_store(at), untouched);
  } else {
    world_.emit(id_, [&] { return event_of(EventKind::Issue, entry); });
    cache->request({world_.layout->words[entry.location], item.writes(), this, item.ticket});
    return true;
  }
  settle();
  return false;
}

bool Core::still_wants(const Access& access) {
  const IssueQueue::Item* const item = accesses_.find(access.ticket);
  if (item == nullptr) return false;
  // On its way, a load may have turned out to share its address with an earlier access; and a store-conditional that
  // can only fail must not take the line, or two of them could spoil each other for ever.
  const int at = IssueQueue::position_of(*item, window_);
  const bool starts_over =
      item->writes() ? has_lost_reservation(at) : window_.wait_of(at) || store_buffer->forward(at) != nullptr;
  if (!starts_over) return true;
  accesses_.erase(*item);
  alarm_.set(world_.now());
  return false;
}

Requester::StaleUse Core::stale_use(const Access& access, Cycle arrived) {
  const IssueQueue::Item& item = *accesses_.find(access.ticket);
  // Where loads check the queue, a stale read must equal one made between the load's being ready and the invalidation.
  const bool equals_early_read = arrived > item.ready;
  const bool is_allowed = (equals_early_read || context_->model.shows_stale_lines()) && item.permit.may_read_stale &&
                          window_.may_read_stale(IssueQueue::position_of(item, window_));
  return !is_allowed ? StaleUse::Refused : item.permit.keeps_stale ? StaleUse::Kept : StaleUse::Once;
}

void Core::perform(const Access& access, isa::Value& word, LoadSource source) {
  const IssueQueue::Item& found = *accesses_.find(access.ticket);
  const IssueQueue::Item item = found;
  accesses_.erase(found);
  const int at = IssueQueue::position_of(item, window_);
  if (item.is_load) perform_load(at, word, source);
  if (item.is_whole) note_store(window_.write_half(at), window_.perform_atomic(at, word), word);
  if (!item.is_load) note_store(at, window_.perform_store(at), word);
  settle();
}

void Core::drain(int at, isa::Value& word) {
  note_store(at, window_.perform_store(at), word);
  settle();
}

void Core::perform_load(int at, isa::Value value, LoadSource source, std::uint64_t from) {
  window_.perform_load(at, value, source == LoadSource::Stale);
  world_.emit(id_, [&] {
    Event event = event_of(EventKind::Load, window_.entries()[at]);
    event.source = source;
    event.other_id = from;
    return event;
  });
}

void Core::note_store(int at, std::optional<isa::Value> written, isa::Value& word) {
  if (written) word = *written;
  world_.emit(id_, [&] { return event_of(written ? EventKind::Store : EventKind::NoStore, window_.entries()[at]); });
}

bool Core::snoop(Line line, bool is_write) {
  if (context_ == nullptr) return false;
  bool watches = false;
  for (const isa::LocationId location : window_.watched()) {
    if (world_.layout->words[location].line != line) continue;
    watches = true;
    if (is_write) window_.snoop(location);
  }
  if (watches && is_write) settle();
  return watches;
}

// Consequences

void Core::settle() {
  const std::vector<Correction> corrections = window_.settle(!world_.pacer->is_witness());
  for (const Correction& correction : corrections) tell_of(correction);
  if (!corrections.empty()) {
    accesses_.forget_guesses();
    fetch_at_ = std::max(fetch_at_, world_.now() + static_cast<Cycle>(world_.config->core.squash_latency));
  }
  note_progress();
  if (finished_at_) return;
  store_buffer->update(!corrections.empty());
  if (!window_.has_fetched_all() || (window_.pending() & ~window_.plain_stores()) != 0) alarm_.set(world_.now() + 1);
}

void Core::tell_of(const Correction& correction) {
  world_.emit(id_, [&] {
    const SquashCause cause = correction.cause == Correction::Cause::Address       ? SquashCause::Address
                              : correction.cause == Correction::Cause::Overwritten ? SquashCause::Overwritten
                                                                                   : SquashCause::Branch;
    const bool discards = correction.effect == Correction::Effect::LaterDiscarded;
    return Event{.kind = correction.effect == Correction::Effect::LoadRedone ? EventKind::Redo : EventKind::Squash,
                 .id = correction.id,
                 .pc = correction.pc,
                 .other_id = discards ? correction.id + 1 : window_.next_id(),
                 .cause = cause};
  });
}

void Core::note_progress() {
  if (world_.listener != nullptr && window_.retired() > told_retired_) {
    for (int at = 0; window_.is_buffered(at); ++at) {
      const Entry& entry = window_.entries()[at];
      if (entry.is_store() && entry.id >= told_retired_)
        world_.emit(id_, [&] { return event_of(EventKind::Buffer, entry); });
    }
    told_retired_ = window_.retired();
    world_.emit(id_, [&] { return Event{.kind = EventKind::Retire, .id = told_retired_ - 1}; });
  }
  if (window_.take_queue_flush() && context_->model.shows_stale_lines()) cache->flush_queue();
  if (finished_at_ || !window_.ending()) return;
  finished_at_ = world_.now();
  if (window_.ending() != isa::Ending::Stale) world_.emit(id_, [] { return Event{.kind = EventKind::Finish}; });
}

}  // namespace fenceline::hardware
