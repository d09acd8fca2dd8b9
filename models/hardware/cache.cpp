#include "models/hardware/cache.h"

#include <algorithm>

#include "models/coherence/missing_row.h"
#include "models/coherence/statistics.h"

namespace fenceline::hardware {
namespace {

using coherence::kInvalid;
using coherence::Transition;
using coherence::Trigger;

constexpr auto kAbsent = coherence::CacheArray::kAbsent;

Trigger trigger_of(const Access& access) { return access.writes ? Trigger::Write : Trigger::Read; }
coherence::Spot spot_of(std::uint32_t slot) { return slot % 64; }
bool is_wanted(const Access& access) { return access.requester == nullptr || access.requester->still_wants(access); }

/// std::erase_if unrolls its loop, which costs more than the one or two accesses that there usually are.
template <class Predicate>
void erase_where(std::vector<Access>& accesses, Predicate goes) {
  for (auto each = accesses.begin(); each != accesses.end();) each = goes(*each) ? accesses.erase(each) : each + 1;
}

}  // namespace

Cache::Cache(const sc_core::sc_module_name& name, const World& world, CoreId core)
    : sc_module(name), world_(world), core_(core), alarm_(world) {
  SC_METHOD(look_up_due);
  sensitive << alarm_.event();
  dont_initialize();
}

void Cache::reset(std::uint64_t seed) {
  alarm_.cancel();
  array_.reset(world_.config->cache.geometry, seed);
  values_.resize(array_.frames() * world_.layout->slots);
  lookups_.clear();
  misses_.clear();
  outstanding_ = 0;
  favoured_.reset();
}

void Cache::preload(Line line, coherence::State state, const LineData& data) {
  Frame frame = array_.find(line);
  if (frame == kAbsent) frame = allocate(line, data);
  change_state(frame, state, Trigger::None, true);
  if (world_.statistics != nullptr) world_.statistics->preloaded({core_, frame, line}, !protocol().is_writable(state));
}

void Cache::evict(Line line) {
  if (const Frame frame = array_.find(line); frame != kAbsent) evict_frame(frame);
}

// The core's side

void Cache::request(const Access& access) {
  lookups_.push_back({access, world_.now() + static_cast<Cycle>(world_.config->cache.latency)});
  alarm_.set(lookups_.front().due);
}

void Cache::look_up_due() {
  std::size_t done = 0;
  // By index and by copy: an access that performs may send the next one.
  for (; done < lookups_.size() && lookups_[done].due <= world_.now(); ++done) look_up(Access(lookups_[done].access));
  lookups_.erase(lookups_.begin(), lookups_.begin() + static_cast<std::ptrdiff_t>(done));
  alarm_.rang();
  if (!lookups_.empty()) alarm_.set(lookups_.front().due);
}

void Cache::look_up(const Access& access) {
  if (is_wanted(access) && !try_hit(access, LoadSource::Hit) && !try_stale_hit(access)) miss(access);
}

[[gnu::flatten]] bool Cache::hits_now(Word word, bool writes) { return try_hit({word, writes}, LoadSource::Hit); }

void Cache::miss(const Access& access) {
  world_.emit(core_, [&] {
    return Event{.kind = EventKind::Miss,
                 .value = access.requester == nullptr ? 1 : 0,
                 .line = access.word.line,
                 .trigger = trigger_of(access)};
  });
  misses_.push_back(access);
  bus->request(core_);
}

bool Cache::try_hit(const Access& access, LoadSource source) {
  const Frame frame = array_.find(access.word.line);
  const Transition& row = protocol().on(array_.state(frame), trigger_of(access));
  if (row.bus != Trigger::None) return false;
  change_state(frame, row.next, trigger_of(access));
  perform(access, frame, source);
  return true;
}

bool Cache::try_stale_hit(const Access& access) {
  using StaleUse = Requester::StaleUse;
  const StaleCopy* const copy = queue->find(access.word.line);
  if (copy == nullptr) return false;
  const bool is_load = !access.writes && access.requester != nullptr;
  const StaleUse use = is_load ? access.requester->stale_use(access, copy->arrived) : StaleUse::Refused;
  if (use != StaleUse::Refused) {
    isa::Value word = copy->data[access.word.slot];
    access.requester->perform(access, word, LoadSource::Stale);
  }
  if (use != StaleUse::Kept) queue->apply(access.word.line);
  return use != StaleUse::Refused;
}

void Cache::perform(const Access& access, Frame frame, LoadSource source) {
  array_.touch(frame);
  if (world_.statistics != nullptr) {
    world_.statistics->accessed({core_, frame, access.word.line}, spot_of(access.word.slot), access.writes);
  }
  if (access.requester == nullptr) return;
  isa::Value none = 0;
  access.requester->perform(access, runs_program() ? values_[first_value(frame) + access.word.slot] : none, source);
}

// The bus's side

const Access* Cache::miss_of(Line line) const {
  const auto found = std::ranges::find_if(misses_, [line](const Access& each) { return each.word.line == line; });
  return found == misses_.end() ? nullptr : &*found;
}

void Cache::drop_unwanted_misses() {
  if (runs_program()) erase_where(misses_, [](const Access& access) { return !is_wanted(access); });
}

[[gnu::flatten]] const Access* Cache::next_miss() {
  drop_unwanted_misses();
  if (outstanding_ >= world_.config->cache.misses) return nullptr;
  if (const Access* const miss = favoured_ ? miss_of(*favoured_) : nullptr) {
    return bus->must_wait(core_, *favoured_) ? nullptr : miss;
  }
  favoured_.reset();
  for (const Access& miss : misses_) {
    if (!bus->must_wait(core_, miss.word.line)) return &miss;
  }
  return nullptr;
}

[[gnu::flatten]] bool Cache::begin(Transaction& transaction) {
  const Line line = transaction.line;
  drop_unwanted_misses();
  const Access* const miss = miss_of(line);
  if (miss == nullptr) return false;
  if (runs_program()) queue->apply(line);
  const Frame frame = array_.find(line);
  transaction.cause = trigger_of(*miss);
  transaction.slot = miss->word.slot;
  transaction.row = &protocol().on(array_.state(frame), transaction.cause);
  transaction.kind = transaction.row->bus;
  world_.emit(core_, [&] { return Event{.kind = EventKind::Request, .line = line, .trigger = transaction.kind}; });
  if (world_.statistics != nullptr) world_.statistics->requested(core_, transaction.kind);
  ++outstanding_;
  if (transaction.kind == Trigger::BusUpd) {
    // An update carries the new value, so the write comes first; nothing can look between the two.
    const Access access = *miss;
    misses_.erase(misses_.begin() + (miss - misses_.data()));
    perform_owed(access, frame, transaction);
    transaction.data.assign(data_of(frame).begin(), data_of(frame).end());
  }
  return true;
}

[[gnu::flatten]] bool Cache::snoop(Transaction& transaction) {
  // A watched line counts as held, or the peer could take it as Exclusive and later write it unseen.
  if (runs_program()) transaction.is_shared |= watcher->snoop(transaction.line, transaction.kind != Trigger::BusRd);
  const Frame frame = array_.find(transaction.line);
  if (frame == kAbsent) return false;
  const coherence::State state = array_.state(frame);
  const Transition& row = protocol().on(state, transaction.kind);
  if (!row.defined) throw coherence::MissingRow(protocol(), state, transaction.kind);
  transaction.is_shared = true;
  const bool supplies = row.supply && transaction.supplier == kMemory;
  if (world_.statistics != nullptr) {
    world_.statistics->snooped({core_, frame, transaction.line}, transaction.kind, row, supplies);
  }
  transaction.supplier = supplies ? core_ : transaction.supplier;
  if (row.write_back) write_back(frame, false);
  const bool is_updated = transaction.kind == Trigger::BusUpd && row.next != kInvalid;
  if (runs_program()) {
    const std::span<isa::Value> data = data_of(frame);
    if (supplies) transaction.data.assign(data.begin(), data.end());
    if (is_updated) std::ranges::copy(transaction.data, data.begin());
    if (row.next == kInvalid && protocol().is_shared(state)) queue->offer(transaction.line, data);
  }
  change_state(frame, row.next, transaction.kind, is_updated);
  return row.next != kInvalid;
}

[[gnu::flatten]] void Cache::complete(const Transaction& transaction) {
  --outstanding_;
  Frame frame = array_.find(transaction.line);
  const bool is_fill = frame == kAbsent;
  if (is_fill) frame = allocate(transaction.line, transaction.data);
  const coherence::State next = transaction.is_shared ? transaction.row->next_shared : transaction.row->next;
  change_state(frame, next, transaction.cause);
  if (coherence::Statistics* const statistics = world_.statistics) {
    const coherence::Copy copy{core_, frame, transaction.line};
    const bool writes = transaction.cause == Trigger::Write;
    if (is_fill) statistics->filled(copy, spot_of(transaction.slot), writes, transaction.supplier != kMemory);
    statistics->granted(copy, transaction.kind, transaction.is_shared, protocol().is_writable(next));
  }
  perform_waiting(transaction, frame);
}

/// The access for which the transaction was made.
void Cache::perform_owed(const Access& access, Frame frame, const Transaction& transaction) {
  perform(access, frame, LoadSource::Miss);
  if (!transaction.row->write_back) return;
  write_back(frame, false);
  if (world_.statistics != nullptr)
    world_.statistics->wrote_through({core_, frame, transaction.line}, transaction.kind);
}

/// Every access that waited for the line performs before a peer can take it away again.
void Cache::perform_waiting(const Transaction& transaction, Frame frame) {
  const bool writes = transaction.cause == Trigger::Write;
  // The transaction has paid for one access, even if the table would have a second like it use the bus again.
  bool is_owed = transaction.kind != Trigger::BusUpd && !transaction.row->again;
  erase_where(misses_, [&](const Access& access) {
    if (access.word.line != transaction.line) return false;
    if (!is_wanted(access)) return true;
    if (access.writes != writes || !std::exchange(is_owed, false)) return try_hit(access, LoadSource::Miss);
    perform_owed(access, frame, transaction);
    return true;
  });
  // A squashed access has still had its miss.
  if (is_owed && world_.statistics != nullptr) {
    coherence::Counters& counters = world_.statistics->counters(core_);
    ++(writes ? counters.writes : counters.reads);
  }
}

// Frames

Cache::Frame Cache::allocate(Line line, const LineData& data) {
  const Frame frame = array_.victim(line);
  if (array_.state(frame) != kInvalid) {
    const bool writes_take_two_turns = protocol().on(kInvalid, Trigger::Write).again;
    if (writes_take_two_turns && !favoured_ && miss_of(array_.line(frame)) != nullptr) favoured_ = array_.line(frame);
    evict_frame(frame);
  }
  array_.fill(frame, line);
  // The bus has counted this cache in already, but it may have evicted an older copy since.
  if (world_.sharers != nullptr) world_.sharers->add(line, core_);
  if (runs_program()) std::ranges::copy(data, data_of(frame).begin());
  return frame;
}

void Cache::evict_frame(Frame frame) {
  const bool is_dirty = protocol().is_dirty(array_.state(frame));
  if (world_.statistics != nullptr) world_.statistics->evicted({core_, frame, array_.line(frame)}, is_dirty);
  if (is_dirty) write_back(frame, true);
  if (world_.sharers != nullptr) world_.sharers->remove(array_.line(frame), core_);
  change_state(frame, kInvalid, Trigger::Evict);
}

void Cache::write_back(Frame frame, bool is_eviction) {
  const std::span<const isa::Value> data = data_of(frame);
  world_.emit(core_, [&] {
    return Event{.kind = EventKind::WriteBack, .line = array_.line(frame), .values = {data.begin(), data.end()}};
  });
  if (runs_program() || is_eviction) bus->write_back(array_.line(frame), data, is_eviction);
}

void Cache::change_state(Frame frame, coherence::State to, Trigger trigger, bool has_new_values) {
  if (world_.listener != nullptr && (to != array_.state(frame) || has_new_values)) {
    world_.tell(core_, [&] {
      return Event{.kind = EventKind::State,
                   .line = array_.line(frame),
                   .trigger = trigger,
                   .from = array_.state(frame),
                   .to = to,
                   .values = {data_of(frame).begin(), data_of(frame).end()}};
    });
  }
  array_.set_state(frame, to);
}

}  // namespace fenceline::hardware
