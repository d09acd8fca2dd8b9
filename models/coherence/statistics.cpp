#include "models/coherence/statistics.h"

#include <algorithm>

namespace fenceline::coherence {
namespace {

constexpr std::size_t kMostRuns = std::size_t{1} << 19;
constexpr std::size_t kContendedLines = 10;
constexpr int kWordBytes = 4;

Line run_of(const Copy& copy) { return Line{(static_cast<std::uint64_t>(copy.line) & ~std::uint64_t{63}) + copy.core}; }
std::uint64_t bit_in_run(Line line) { return std::uint64_t{1} << (static_cast<std::uint64_t>(line) % 64); }

}  // namespace

void Statistics::add_cores(int cores) {
  while (static_cast<int>(cores_.size()) < cores) {
    cores_.push_back({.shadows = std::vector<Shadow>(geometry_.lines()), .recent = RecentLines(geometry_.lines())});
  }
}

void Statistics::evicted(const Copy& copy, bool is_dirty) {
  Counters& own = counters(copy.core);
  ++own.evictions;
  own.bus_writebacks += is_dirty ? 1 : 0;
  close(copy.core, cores_[copy.core].shadows[copy.frame]);
}

void Statistics::wrote_through(const Copy& copy, Trigger bus) {
  Counters& own = counters(copy.core);
  ++own.writebacks;
  // Memory takes an update's word as it goes by.
  own.bus_bytes += bus == Trigger::BusUpd ? 0 : std::min(geometry_.line, kWordBytes);
}

void Statistics::preloaded(const Copy& copy, bool is_shared) {
  Core& core = cores_[copy.core];
  Shadow& shadow = core.shadows[copy.frame];
  shadow.take(copy.line, nullptr);
  shadow.place = core.recent.find(copy.line);
  shadow.is_shared = is_shared;
  core.recent.use(copy.line, shadow.place);
  note_held(copy);
}

Counters::Count& Statistics::cause_of_own_miss(const Copy& copy) {
  Core& core = cores_[copy.core];
  Counters& own = core.counters;
  if (!note_held(copy)) return has_forgotten_ ? own.unclassified_misses : own.cold_misses;
  return core.recent.holds(core.shadows[copy.frame].place, copy.line) ? own.conflict_misses : own.capacity_misses;
}

void Statistics::close(int core, Shadow& shadow) {
  if (shadow.history == nullptr) shadow.history = contention_.find(shadow.line, core);
  hand_over(core, shadow);
}

void Statistics::find_history(const Copy& copy, bool is_lost, bool is_updated) {
  Shadow& shadow = cores_[copy.core].shadows[copy.frame];
  if (is_lost || is_updated) {
    shadow.history = contention_.join(copy.line, copy.core);
  } else if (shadow.used[1] != 0) {
    shadow.history = contention_.find(copy.line, copy.core);
  }
  // With no room for the loss, the next miss must not pass for one of capacity or conflict.
  std::uint64_t* const run = is_lost && shadow.history == nullptr ? held_.find(run_of(copy)) : nullptr;
  if (run == nullptr) return;
  *run &= ~bit_in_run(copy.line);
  has_forgotten_ = true;
}

bool Statistics::note_held(const Copy& copy) {
  std::uint64_t* const run = held_.size() < kMostRuns ? &held_[run_of(copy)] : held_.find(run_of(copy));
  has_forgotten_ |= run == nullptr;
  return run != nullptr && (std::exchange(*run, *run | bit_in_run(copy.line)) & bit_in_run(copy.line)) != 0;
}

Summary Statistics::finish() && {
  Summary summary;
  const auto line_bytes = static_cast<Counters::Count>(geometry_.line);
  for (Core& core : cores_) {
    const auto id = static_cast<int>(summary.cores.size());
    for (Shadow& shadow : core.shadows) {
      if ((shadow.used[0] | shadow.used[1] | shadow.written_earlier) != 0) close(id, shadow);
    }
    Counters& own = summary.cores.emplace_back(core.counters);
    own.reads += core.accesses[0];
    own.writes += core.accesses[1];
    own.shared_accesses = std::min(own.shared_accesses, own.accesses());
    own.private_accesses = own.accesses() - own.shared_accesses;
    own.writebacks += own.bus_writebacks;
    const Counters::Count lines_moved = own.bus_reads + own.bus_read_exclusives + own.bus_writebacks;
    own.bus_transactions = lines_moved + own.upgrades + own.updates;
    own.bus_bytes += lines_moved * line_bytes + own.updates * std::min(geometry_.line, kWordBytes);
  }
  summary.contended = contention_.worst(kContendedLines);
  return summary;
}

}  // namespace fenceline::coherence
