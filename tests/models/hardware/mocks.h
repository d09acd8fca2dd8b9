#pragma once

#include <map>
#include <string>
#include <vector>

#include "models/hardware/interfaces.h"
#include "models/hardware/machine.h"
#include "models/hardware/world.h"
#include "sim/input/machine.h"

// Stand-ins for a module's neighbours. Each writes what it is asked, and when, to its bench's log.
namespace fenceline::hardware::test {

using Log = std::vector<std::string>;

inline std::string text_of(Line line) { return std::to_string(static_cast<std::uint64_t>(line)); }

struct FixedPacer : Pacer {
  Cycle start_delay(CoreId /*core*/) override { return 0; }
  std::optional<Permit> permit(CoreId /*core*/, int /*rank*/, isa::Pc /*pc*/, Cycle /*now*/) override {
    return Permit{};
  }
  std::optional<ordering::Choice> choose(CoreId /*core*/, std::uint64_t /*id*/, isa::Pc /*pc*/,
                                         const isa::Instruction& /*instruction*/) override {
    return ordering::Choice::Open;
  }
  Cycle queue_time(CoreId /*core*/) override { return time_in_queue; }
  bool is_witness() const override { return false; }

  Cycle time_in_queue = 10;
};

/// The kernel elaborates once, so each bench is built before `main` and reset for each case.
struct Bench {
  void start(const std::string& machine, const std::vector<std::string>& settings) {
    Machine::instance();
    config = input::load_machine({.name = machine}, settings).config;
    layout = {.slots = 2};
    pacer = {};
    world = {.config = &config, .layout = &layout, .pacer = &pacer, .start = sc_core::sc_time_stamp().value()};
    log.clear();
  }
  /// Up to and including that cycle.
  void run_to(Cycle cycle) const {
    if (world.now() < cycle) sc_core::sc_start(sc_core::sc_time::from_value(cycle - world.now()));
    while (sc_core::sc_pending_activity_at_current_time()) sc_core::sc_start(sc_core::SC_ZERO_TIME);
  }
  void note(const std::string& what) { log.push_back(std::to_string(world.now()) + ": " + what); }
  Log take_log() { return std::exchange(log, {}); }

  Config config;
  Layout layout;
  FixedPacer pacer;
  World world;
  Log log;
};

/// A core that reads, or writes its access's ticket.
struct MockCore : Requester, WatchPort {
  explicit MockCore(Bench& owner) : bench(owner) {}
  bool still_wants(const Access& /*access*/) override { return wants; }
  void perform(const Access& access, isa::Value& word, LoadSource source) override {
    if (access.writes) word = static_cast<isa::Value>(access.ticket);
    const std::string how = source == LoadSource::Hit ? " hit" : source == LoadSource::Miss ? " miss" : " stale";
    bench.note((access.writes ? "wrote " : "read ") + std::to_string(word) + how);
  }
  StaleUse stale_use(const Access& /*access*/, Cycle /*arrived*/) override { return use; }
  bool snoop(Line /*line*/, bool /*is_write*/) override { return watches; }

  Bench& bench;
  bool wants = true;
  bool watches = false;
  StaleUse use = StaleUse::Refused;
};

struct MockBus : BusPort {
  explicit MockBus(Bench& owner) : bench(owner) {}
  void request(CoreId /*core*/) override { bench.note("request"); }
  bool must_wait(CoreId /*core*/, Line line) override { return line == busy; }
  void write_back(Line line, std::span<const isa::Value> data, bool is_eviction) override {
    bench.note((is_eviction ? "evict line " : "flush line ") + text_of(line) + " with " + std::to_string(data[0]));
  }

  Bench& bench;
  std::optional<Line> busy;
};

/// Holds one copy, for ever.
struct MockQueue : QueuePort {
  void offer(Line line, std::span<const isa::Value> data) override { copy = {line, 0, 0, {data.begin(), data.end()}}; }
  const StaleCopy* find(Line line) const override { return copy && copy->line == line ? &*copy : nullptr; }
  void apply(Line line) override {
    if (find(line) != nullptr) copy.reset();
  }
  void apply_all() override { copy.reset(); }

  std::optional<StaleCopy> copy;
};

/// A cache as the bus sees it: it wants one transaction, and may supply any line.
struct MockSnooper : SnoopPort {
  MockSnooper(Bench& owner, CoreId core) : bench(owner), id(core), name("cache " + std::to_string(core)) {}
  bool has_misses() const override { return wanted.has_value(); }
  const Access* next_miss() override {
    if (!wanted || bus->must_wait(id, *wanted)) return nullptr;
    miss.word.line = *wanted;
    return &miss;
  }
  bool begin(Transaction& transaction) override {
    transaction.kind = kind;
    return std::exchange(wanted, std::nullopt).has_value();
  }
  bool snoop(Transaction& transaction) override {
    bench.note(name + " snoops line " + text_of(transaction.line));
    if (!supplies) return false;
    transaction.supplier = id;
    transaction.data = {77, 78};
    return true;
  }
  void complete(const Transaction& transaction) override {
    bench.note(name + " gets " + (transaction.data.empty() ? "no data" : std::to_string(transaction.data[0])));
  }

  Bench& bench;
  CoreId id;
  std::string name;
  BusPort* bus = nullptr;
  std::optional<Line> wanted;
  Access miss;
  coherence::Trigger kind = coherence::Trigger::BusRd;
  bool supplies = false;
};

/// A line holds ten times its number.
struct MockMemory : MemoryPort {
  explicit MockMemory(Bench& owner) : bench(owner) {}
  void read(Line line, LineData& data) const override { data.assign(2, 10 * static_cast<isa::Value>(line)); }
  void write(Line line, std::span<const isa::Value> /*data*/) override {
    bench.note("memory takes line " + text_of(line));
  }

  Bench& bench;
};

/// Keeps the accesses that it is sent, for the test to perform.
struct MockCache : CachePort {
  explicit MockCache(Bench& owner) : bench(owner) {}
  void request(const Access& access) override {
    bench.note("store to line " + text_of(access.word.line));
    sent[access.word.line] = access;
  }
  bool hits_now(Word /*word*/, bool /*writes*/) override { return false; }
  void miss(const Access& access) override { request(access); }
  void flush_queue() override {}

  isa::Value perform(Line line) {
    isa::Value word = 0;
    const Access access = sent.at(line);
    access.requester->perform(access, word, LoadSource::Hit);
    return word;
  }

  Bench& bench;
  std::map<Line, Access> sent;
};

}  // namespace fenceline::hardware::test
