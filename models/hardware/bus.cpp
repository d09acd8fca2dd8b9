#include "models/hardware/bus.h"

#include <algorithm>
#include <bit>

#include "models/coherence/sharers.h"

namespace fenceline::hardware {

namespace {

/// With cores that keep their own time the bus is the only process, and as under TLM's temporal decoupling it returns
/// to the kernel only once in so many cycles.
constexpr Cycle kQuantum = 1000;

}  // namespace

Bus::Bus(const sc_core::sc_module_name& name, const World& world) : sc_module(name), world_(world), alarm_(world) {
  SC_METHOD(step);
  sensitive << alarm_.event();
  dont_initialize();
}

void Bus::end_of_elaboration() {
  for (int core = 0; core < caches.size(); ++core) caches_.push_back(caches[core]);
}

void Bus::reset(int cores, RunAhead* runners) {
  alarm_.cancel();
  runners_ = runners;
  is_stepping_ = false;
  members_ = cores == 0 ? 0 : ~coherence::CoreSet{0} >> (coherence::kMaxCores - cores);
  waiting_ = blocked_ = 0;
  winner_ = cores - 1;
  line_.reset();
  free_at_ = 0;
  for (const Transfer& transfer : transfers_) maybe_busy(transfer.line) = 0;
  spare_.splice(spare_.end(), transfers_);
  if (runners != nullptr) alarm_.set(0);
}

void Bus::request(CoreId core) {
  waiting_ |= coherence::core_bit(core);
  blocked_ &= ~coherence::core_bit(core);
  // In a later delta cycle, so that caches that miss in the same cycle compete.
  if (!is_stepping_) alarm_.set(std::max(free_at_, world_.now()));
}

bool Bus::must_wait(CoreId core, Line line) {
  if (maybe_busy(line) == 0) return false;
  const auto found = std::ranges::find(transfers_, line, &Transfer::line);
  if (found == transfers_.end()) return false;
  found->waiters |= coherence::core_bit(core);
  return true;
}

void Bus::write_back(Line line, std::span<const isa::Value> data, bool is_eviction) {
  memory->write(line, data);
  if (is_eviction)
    free_at_ = std::max(free_at_, world_.now()) + static_cast<Cycle>(world_.config->bus.transfer_latency);
}

[[gnu::flatten]] void Bus::step() try {
  const Cycle woken = world_.now();
  alarm_.rang();
  // Whatever asks for the bus meanwhile is seen to here.
  is_stepping_ = true;
  Cycle next = woken;
  do {
    world_.ahead = next - woken;
    next = serve(next);
  } while (runners_ != nullptr && next - woken < kQuantum);
  world_.ahead = 0;
  is_stepping_ = false;
  alarm_.set(next);
} catch (...) {
  world_.ahead = 0;
  world_.failure = std::current_exception();
}

Cycle Bus::serve(Cycle now) {
  while (!transfers_.empty() && transfers_.front().due <= now) deliver(transfers_.front());
  if (line_ && free_at_ <= now) broadcast(now);
  if (runners_ != nullptr) runners_->run_until(now + 1);
  for (;;) {
    arbitrate(now);
    const Cycle next = next_step(now);
    if (runners_ == nullptr || (now = runners_->run_until(next)) == kNever) return next;
  }
}

Cycle Bus::next_step(Cycle now) const {
  const Cycle next = free_at_ > now && (line_ || (waiting_ & ~blocked_) != 0) ? free_at_ : kNever;
  return transfers_.empty() ? next : std::min(next, transfers_.front().due);
}

void Bus::deliver(Transfer& transfer) {
  world_.emit(transfer.core,
              [&] { return Event{.kind = EventKind::Data, .line = transfer.line, .peer = transfer.supplier}; });
  SnoopPort& cache = *caches_[transfer.core];
  cache.complete(transfer);
  transfers_.pop_front();
  spare_.push_front(transfer);
  --maybe_busy(transfer.line);
  blocked_ &= ~transfer.waiters;
  if (!cache.has_misses()) waiting_ &= ~coherence::core_bit(transfer.core);
}

void Bus::broadcast(Cycle now) {
  if (spare_.empty()) [[unlikely]]
    spare_.push_front(store_.emplace_back());
  Transfer& transfer = spare_.front();
  transfer.core = winner_;
  transfer.line = *line_;
  transfer.is_shared = false;
  transfer.supplier = kMemory;
  transfer.data.clear();
  line_.reset();
  if (!caches_[winner_]->begin(transfer)) return;
  const auto snoop = [&](CoreId core) { return caches_[core]->snoop(transfer); };
  if (world_.sharers != nullptr) {
    world_.sharers->ask(transfer.line, winner_, snoop);
  } else {
    coherence::for_each_core(members_ & ~coherence::core_bit(winner_), snoop);
  }
  if (coherence::fetches_line(transfer.kind)) {
    send(transfer, now);
  } else {
    caches_[winner_]->complete(transfer);
  }
}

void Bus::send(Transfer& transfer, Cycle now) {
  const Config& config = *world_.config;
  const bool from_memory = transfer.supplier == kMemory;
  if (from_memory) memory->read(transfer.line, transfer.data);
  transfer.due = now + static_cast<Cycle>(from_memory ? config.memory.latency : config.bus.transfer_latency);
  transfer.waiters = coherence::core_bit(transfer.core);
  const auto is_later = [&](const Transfer& each) { return each.due > transfer.due; };
  const bool is_last = transfers_.empty() || !is_later(transfers_.back());
  spare_.pop_front();
  transfers_.insert(is_last ? transfers_.end() : std::find_if(transfers_.begin(), transfers_.end(), is_later),
                    transfer);
  ++maybe_busy(transfer.line);
}

void Bus::arbitrate(Cycle now) {
  if (line_ || free_at_ > now) return;
  const int first = winner_ + 1;
  for (std::uint64_t left = std::rotr(waiting_ & ~blocked_, first); left != 0 && !line_; left &= left - 1) {
    const CoreId core = (std::countr_zero(left) + first) % 64;
    if (const Access* const miss = caches_[core]->next_miss()) {
      line_ = miss->word.line;
      winner_ = core;
    } else if (caches_[core]->has_misses()) {
      blocked_ |= coherence::core_bit(core);
    } else {
      waiting_ &= ~coherence::core_bit(core);
    }
  }
  if (line_) free_at_ = now + static_cast<Cycle>(world_.config->bus.latency);
}

}  // namespace fenceline::hardware
