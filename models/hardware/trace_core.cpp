#include "models/hardware/trace_core.h"

#include <stdexcept>

namespace fenceline::hardware {
namespace {

using Kind = coherence::Reference::Kind;

constexpr Cycle kNotDue = Agenda::kLastCycle;
constexpr Cycle kCyclesToBuffer = 1;

}  // namespace

TraceCore::TraceCore(const World& world, CoreId id, CachePort& cache, TraceFeed& feed, Agenda& agenda)
    : world_(world),
      id_(id),
      cache_(cache),
      feed_(feed),
      agenda_(agenda),
      split_(world.config->cache.geometry.line),
      hit_latency_(static_cast<Cycle>(world.config->cache.latency)),
      buffer_latency_(static_cast<Cycle>(world.config->store_buffer.latency)),
      loads_wait_for_stores_(world.config->rules.has(ordering::Rule::LoadsWaitForStores)),
      stores_in_order_(world.config->rules.has(ordering::Rule::StoresInOrder)),
      waiting_(static_cast<std::size_t>(world.config->store_buffer.entries)) {}

void TraceCore::resume(Cycle now) {
  if (wait_ == Wait::Feed && !(left_ = feed_.next(id_)).empty()) {
    ready_ = std::max(ready_, now);
    start_next();
  }
  enter();
}

[[gnu::flatten]] bool TraceCore::act(Cycle now) {
  const bool has_missed = drain_at_ == now ? drain(now) : look_up();
  enter();
  return has_missed;
}

// The core

/// Entering the buffer touches no cache, so this goes on past any stores that find room.
void TraceCore::start_next() {
  do {
    if (left_.empty()) [[unlikely]] {
      if (ready_ > kNotDue / 2) throw std::runtime_error("the trace lasts longer than the limit of 2^57 cycles");
      wait_ = Wait::Feed;
      if ((left_ = feed_.next(id_)).empty()) return;
    }
    current_ = left_.front();
    left_ = left_.subspan(1);
    counters_.compute_cycles += current_.compute;
    ready_ += current_.compute;
  } while (current_.kind == Kind::ComputeOnly || start(current_));
}

/// Returns whether the core is already done with it.
bool TraceCore::start(const coherence::Reference& reference) {
  if (waiting_.capacity() > 0 && reference.kind == Kind::Write) {
    wait_ = Wait::Room;
    if (buffered() == waiting_.capacity()) return false;
    counters_.hit_cycles += kCyclesToBuffer;
    ready_ += kCyclesToBuffer;
    waiting_.push_back({reference.address, ready_ + buffer_latency_});
    if (waiting_.size() == 1) plan_drain(drained_at_);
    return true;
  }
  wait_ = loads_wait_for_stores_ && buffered() > 0 ? Wait::Drain : Wait::Cache;
  if (wait_ == Wait::Drain) return false;
  counters_.hit_cycles += hit_latency_;
  lookup_at_ = ready_ += hit_latency_;
  return false;
}

bool TraceCore::look_up() {
  lookup_at_ = kNotDue;
  const bool writes = current_.kind == Kind::Write;
  if (buffers(current_.address)) {
    ++counters_.reads;
  } else if (!cache_.hits_now(word_of(current_.address), writes)) {
    miss(current_.address, writes);
    return true;
  }
  start_next();
  return false;
}

void TraceCore::miss(std::uint64_t address, bool writes) { cache_.miss({word_of(address), writes, this, address}); }

void TraceCore::perform(const Access& access, isa::Value& /*word*/, LoadSource /*source*/) {
  const Cycle now = world_.now();
  if (access.writes && waiting_.capacity() > 0) {
    missing_.erase(std::find(missing_.begin(), missing_.end(), access.ticket));
    if (stores_in_order_) plan_drain(now);
    store_performed(now);
  } else {
    counters_.miss_stall_cycles += now - std::exchange(ready_, now);
    start_next();
  }
  enter();
}

// The store buffer

bool TraceCore::buffers(std::uint64_t address) const {
  if (buffered() == 0) return false;
  return std::count(missing_.begin(), missing_.end(), address) > 0 ||
         std::any_of(waiting_.begin(), waiting_.end(), [=](const Store& each) { return each.address == address; });
}

void TraceCore::plan_drain(Cycle now) {
  const bool is_held = waiting_.empty() || (stores_in_order_ && !missing_.empty());
  drain_at_ = is_held ? kNotDue : std::max(now, waiting_.front().earliest) + hit_latency_;
}

bool TraceCore::drain(Cycle now) {
  const std::uint64_t address = waiting_.front().address;
  waiting_.pop_front();
  drained_at_ = now;
  const bool hits = cache_.hits_now(word_of(address), true);
  if (!hits) {
    missing_.push_back(address);
    miss(address, true);
  }
  plan_drain(now);
  if (hits) store_performed(now);
  return !hits;
}

void TraceCore::store_performed(Cycle now) {
  drained_at_ = now;
  if (wait_ != Wait::Room && wait_ != Wait::Drain) return;
  const Cycle stall = std::max(now, ready_) - ready_;
  (wait_ == Wait::Room ? counters_.buffer_stall_cycles : counters_.barrier_stall_cycles) += stall;
  ready_ += stall;
  if (start(current_)) start_next();
}

void TraceCore::add_to(coherence::Counters& counters, Cycle run_cycles) const {
  counters.reads += counters_.reads;
  counters.compute_cycles = counters_.compute_cycles;
  counters.hit_cycles = counters_.hit_cycles;
  counters.miss_stall_cycles = counters_.miss_stall_cycles;
  counters.buffer_stall_cycles = counters_.buffer_stall_cycles + (finished_at() - ready_);
  counters.barrier_stall_cycles = counters_.barrier_stall_cycles;
  counters.idle_cycles = run_cycles - counters.busy_cycles();
}

}  // namespace fenceline::hardware
