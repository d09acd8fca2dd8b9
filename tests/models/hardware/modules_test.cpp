// A bench for each module. They share a file because each file that includes SystemC takes long to compile.

#include "models/hardware/bus.h"
#include "models/hardware/cache.h"
#include "models/hardware/invalidate_queue.h"
#include "models/hardware/memory.h"
#include "models/hardware/store_buffer.h"
#include "tests/catch.h"
#include "tests/models/hardware/mocks.h"

namespace fenceline::hardware::test {
namespace {

using coherence::Trigger;

constexpr Line kA{1};
constexpr Line kB{2};
constexpr Line kC{3};

// Cache

struct CacheBench : Bench {
  CacheBench() {
    cache.bus(bus);
    cache.queue(queue);
    cache.watcher(core);
  }
  CacheBench& reset(const std::string& protocol = "mesi") {
    start("sc", {"protocol=" + protocol, "cache.size=128", "cache.ways=2", "cache.latency=3", "cache.misses=2"});
    core.wants = true;
    core.watches = false;
    core.use = Requester::StaleUse::Refused;
    bus.busy.reset();
    queue.copy.reset();
    cache.reset(1);
    return *this;
  }
  void read(Line line) { look_up({{line, 0}, false, &core}); }
  void write(Line line, std::uint64_t value) { look_up({{line, 0}, true, &core, value}); }
  void look_up(const Access& access) {
    cache.request(access);
    run_to(world.now() + 3);
  }
  Transaction begin() {
    Transaction transaction{.line = wanted_line().value()};
    REQUIRE(cache.begin(transaction));
    return transaction;
  }
  /// Carries out the oldest miss, and returns its transaction's kind.
  Trigger serve(isa::Value value, bool is_shared = false) {
    Transaction transaction = begin();
    transaction.is_shared = is_shared;
    if (coherence::fetches_line(transaction.kind)) transaction.data = {value, 0};
    cache.complete(transaction);
    return transaction.kind;
  }
  std::optional<Line> wanted_line() {
    const Access* const miss = cache.next_miss();
    return miss == nullptr ? std::nullopt : std::optional(miss->word.line);
  }
  Transaction snoop(Line line, Trigger kind, const LineData& data = {}) {
    Transaction transaction{.core = 1, .line = line, .kind = kind, .data = data};
    cache.snoop(transaction);
    return transaction;
  }
  std::string state(Line line) const { return config.protocol.states[cache.state_of(line)].name; }

  MockCore core{*this};
  MockBus bus{*this};
  MockQueue queue;
  Cache cache{"cache_bench", world, 0};
};
CacheBench* const kCacheBench = new CacheBench;

TEST_CASE("cache: a miss asks for the bus after the lookup, and later accesses hit") {
  CacheBench& bench = kCacheBench->reset();
  bench.read(kA);
  CHECK(bench.serve(5) == Trigger::BusRd);
  CHECK(bench.state(kA) == "E");
  bench.write(kA, 6);
  bench.read(kA);
  CHECK(bench.state(kA) == "M");
  CHECK(bench.log == Log{"3: request", "3: read 5 miss", "6: wrote 6 hit", "9: read 6 hit"});
}

TEST_CASE("cache: an upgrade that loses its copy while it waits becomes a BusRdX") {
  CacheBench& bench = kCacheBench->reset();
  const bool loses_copy = GENERATE(false, true);
  bench.read(kA);
  bench.serve(5, true);
  bench.write(kA, 6);
  if (loses_copy) bench.snoop(kA, Trigger::BusUpgr);
  CHECK(bench.serve(7) == (loses_copy ? Trigger::BusRdX : Trigger::BusUpgr));
  CHECK(bench.state(kA) == "M");
  CHECK(bench.cache.value_of({kA, 0}) == 6);
  CHECK_FALSE(bench.queue.copy);
}

TEST_CASE("cache: a modified line is supplied to a reader, and written back unless it becomes Owned") {
  const std::string protocol = GENERATE("mesi", "moesi");
  CacheBench& bench = kCacheBench->reset(protocol);
  bench.write(kA, 6);
  bench.serve(5);
  bench.take_log();
  const Transaction seen = bench.snoop(kA, Trigger::BusRd);
  CHECK((seen.is_shared && seen.supplier == 0 && seen.data[0] == 6));
  CHECK(bench.state(kA) == (protocol == "mesi" ? "S" : "O"));
  CHECK(bench.log == (protocol == "mesi" ? Log{"3: flush line 1 with 6"} : Log{}));
}

TEST_CASE("cache: a full set evicts its least recently used line, and writes it back if it is dirty") {
  CacheBench& bench = kCacheBench->reset();
  bench.read(kB);
  bench.serve(2);
  bench.write(kA, 6);
  bench.serve(1);
  bench.read(kB);
  bench.snoop(kA, Trigger::BusRd);
  bench.write(kA, 7);
  bench.serve(0);
  bench.read(kB);
  bench.take_log();
  bench.read(kC);
  bench.serve(3);
  CHECK(bench.log == Log{"18: request", "18: evict line 1 with 7", "18: read 3 miss"});
  CHECK(bench.state(kA) + bench.state(kB) + bench.state(kC) == "IEE");
}

TEST_CASE("cache: misses are outstanding up to the limit, pass a busy line, and share a transaction") {
  CacheBench& bench = kCacheBench->reset();
  for (const Line line : {kA, kB, kB, kC}) bench.read(line);
  bench.bus.busy = kA;
  Transaction first = bench.begin();
  CHECK(first.line == kB);
  bench.bus.busy = kB;
  CHECK(bench.begin().line == kA);
  CHECK_FALSE(bench.wanted_line());
  bench.take_log();
  first.data = {2, 0};
  bench.cache.complete(first);
  CHECK(bench.log == Log{"12: read 2 miss", "12: read 2 miss"});
  bench.bus.busy = kA;
  CHECK(bench.wanted_line() == kC);
}

TEST_CASE("cache: a squashed miss never reaches the bus") {
  CacheBench& bench = kCacheBench->reset();
  bench.read(kA);
  bench.core.wants = false;
  CHECK_FALSE(bench.wanted_line());
  CHECK_FALSE(bench.cache.has_misses());
}

TEST_CASE("cache: a queued copy is Invalid to the bus, and only a load that takes it hits") {
  CacheBench& bench = kCacheBench->reset();
  bench.read(kA);
  bench.serve(5, true);
  bench.snoop(kA, Trigger::BusUpgr);
  CHECK_FALSE(bench.snoop(kA, Trigger::BusRd).is_shared);
  bench.take_log();
  bench.core.use = Requester::StaleUse::Kept;
  bench.read(kA);
  bench.core.use = Requester::StaleUse::Refused;
  bench.read(kA);
  CHECK(bench.log == Log{"6: read 5 stale", "9: request"});
  CHECK_FALSE(bench.queue.copy);
}

TEST_CASE("cache: an exclusive copy is never queued, and a watched line counts as shared") {
  CacheBench& bench = kCacheBench->reset();
  bench.read(kA);
  bench.serve(5);
  bench.snoop(kA, Trigger::BusRdX);
  CHECK_FALSE(bench.queue.copy);
  bench.core.watches = true;
  CHECK(bench.snoop(kA, Trigger::BusRd).is_shared);
}

TEST_CASE("cache: under Dragon a write miss reads and then updates, and a peer's update changes the copy") {
  CacheBench& bench = kCacheBench->reset("dragon");
  bench.write(kA, 6);
  CHECK(bench.serve(5, true) == Trigger::BusRd);
  CHECK(bench.serve(0, true) == Trigger::BusUpd);
  CHECK(bench.state(kA) == "Sm");
  bench.snoop(kA, Trigger::BusUpd, {9, 0});
  CHECK(bench.state(kA) == "Sc");
  CHECK(bench.cache.value_of({kA, 0}) == 9);
}

TEST_CASE("cache: under Dragon, write misses to one set do not evict each other's lines for ever") {
  CacheBench& bench = kCacheBench->reset("dragon");
  for (const Line line : {kA, kB, kC}) bench.write(line, 6);
  for (const Line line : {kA, kB, kC}) {
    Transaction fetch{.line = line, .is_shared = true, .data = {0, 0}};
    REQUIRE(bench.cache.begin(fetch));
    bench.cache.complete(fetch);
  }
  // A has been evicted. While it is on its way again, nothing else may be asked for.
  Transaction again = bench.begin();
  CHECK(again.line == kA);
  bench.bus.busy = kA;
  CHECK_FALSE(bench.wanted_line());
}

// Bus

struct BusBench : Bench {
  BusBench() {
    for (MockSnooper& cache : caches) {
      bus.caches(cache);
      cache.bus = &bus;
    }
    bus.memory(memory);
  }
  BusBench& reset(int cores) {
    start("sc", {"bus.latency=2", "bus.transfer_latency=6", "memory.latency=20"});
    for (MockSnooper& cache : caches) {
      cache.wanted.reset();
      cache.supplies = false;
    }
    bus.reset(cores);
    return *this;
  }
  void ask(CoreId core, Line line, Trigger kind = Trigger::BusRd) {
    caches.at(core).wanted = line;
    caches.at(core).kind = kind;
    bus.request(core);
  }
  Log completions() {
    run_to(world.now() + 100);
    std::erase_if(log, [](const std::string& line) { return line.find(" gets ") == std::string::npos; });
    return take_log();
  }

  std::array<MockSnooper, 3> caches{{{*this, 0}, {*this, 1}, {*this, 2}}};
  MockMemory memory{*this};
  Bus bus{"bus_bench", world};
};
BusBench* const kBusBench = new BusBench;

TEST_CASE("bus: the other caches snoop a request as it ends, and its data comes from one of them or from memory") {
  BusBench& bench = kBusBench->reset(3);
  bench.caches[2].supplies = GENERATE(false, true);
  bench.ask(1, kA);
  bench.run_to(100);
  CHECK(bench.log == Log{"2: cache 0 snoops line 1", "2: cache 2 snoops line 1",
                         bench.caches[2].supplies ? "8: cache 1 gets 77" : "22: cache 1 gets 10"});
}

TEST_CASE("bus: requests take turns round robin, and their data overlaps") {
  BusBench& bench = kBusBench->reset(3);
  bench.ask(1, kB);
  bench.run_to(1);
  bench.ask(0, kA);
  bench.ask(2, kC);
  CHECK(bench.completions() == Log{"22: cache 1 gets 20", "24: cache 2 gets 30", "26: cache 0 gets 10"});
}

TEST_CASE("bus: a request for a line that is on its way waits, while others go by") {
  BusBench& bench = kBusBench->reset(3);
  bench.ask(0, kA);
  bench.ask(1, kA);
  bench.ask(2, kC);
  CHECK(bench.completions() == Log{"22: cache 0 gets 10", "24: cache 2 gets 30", "44: cache 1 gets 10"});
}

TEST_CASE("bus: an upgrade ends with its request, and an eviction holds the bus where a flush does not") {
  BusBench& bench = kBusBench->reset(1);
  const bool is_eviction = GENERATE(false, true);
  bench.bus.write_back(kB, std::array<isa::Value, 2>{}, is_eviction);
  bench.ask(0, kA, Trigger::BusUpgr);
  bench.run_to(100);
  CHECK(bench.log ==
        Log{"0: memory takes line 2", is_eviction ? "8: cache 0 gets no data" : "2: cache 0 gets no data"});
}

TEST_CASE("bus: a winner that no longer needs its turn gives it up") {
  BusBench& bench = kBusBench->reset(2);
  bench.ask(0, kA);
  bench.ask(1, kB);
  bench.run_to(1);
  bench.caches[0].wanted.reset();
  CHECK(bench.completions() == Log{"24: cache 1 gets 20"});
}

// Memory

Memory* const kMemoryBench = new Memory("memory_bench");

TEST_CASE("memory: it holds each line's starting values, takes write-backs, and starts over") {
  const isa::Program program{.locations = {{"a", 64, 1}, {"b", 72, 2}, {"c", 4096, 3}}};
  Memory& memory = *kMemoryBench;
  memory.load(program, Layout::of(program, 64, false));
  const auto read = [&](std::uint64_t line) {
    LineData data;
    memory.read(Line{line}, data);
    return std::vector<isa::Value>(data.begin(), data.end());
  };
  memory.reset();
  CHECK(memory.lines() == std::vector{Line{1}, Line{64}});
  memory.write(Line{1}, std::array<isa::Value, 2>{8, 9});
  CHECK(read(1) == std::vector<isa::Value>{8, 9});
  CHECK(read(64) == std::vector<isa::Value>{3, 0});
  memory.reset();
  CHECK(read(1) == std::vector<isa::Value>{1, 2});
}

// Invalidate queue

struct QueueBench : Bench {
  QueueBench& reset(int capacity) {
    start("textbook", {});
    queue.reset(capacity);
    return *this;
  }
  void offer(Line line) { queue.offer(line, std::array<isa::Value, 2>{10 * static_cast<isa::Value>(line), 0}); }
  std::string queued() const {
    std::string lines;
    for (const Line line : {kA, kB, kC}) lines += queue.find(line) != nullptr ? text_of(line) : "";
    return lines;
  }

  InvalidateQueue queue{"queue_bench", world, 0};
};
QueueBench* const kQueueBench = new QueueBench;

TEST_CASE("invalidate queue: each copy stays for its own time, so entries leave in any order") {
  QueueBench& bench = kQueueBench->reset(4);
  bench.offer(kA);
  bench.run_to(2);
  bench.pacer.time_in_queue = 3;
  bench.offer(kB);
  CHECK((bench.queue.find(kB)->arrived == 2 && bench.queue.find(kB)->data[0] == 20));
  for (const auto& [cycle, lines] : std::map<Cycle, std::string>{{4, "12"}, {5, "1"}, {9, "1"}, {10, ""}}) {
    bench.run_to(cycle);
    CHECK(bench.queued() == lines);
  }
}

TEST_CASE("invalidate queue: a full queue applies its oldest entry, a request its own, and a barrier all") {
  QueueBench& bench = kQueueBench->reset(2);
  for (const Line line : {kA, kB, kC}) bench.offer(line);
  CHECK(bench.queued() == "23");
  bench.queue.apply(kC);
  CHECK(bench.queued() == "2");
  bench.offer(kA);
  bench.queue.apply_all();
  CHECK(bench.queued().empty());
}

TEST_CASE("invalidate queue: with no entries, nothing is kept") {
  QueueBench& bench = kQueueBench->reset(0);
  bench.offer(kA);
  CHECK(bench.queued().empty());
}

// Store buffer

struct BufferBench : Bench, WindowPort {
  BufferBench() {
    buffer.core(*this);
    buffer.cache(cache);
  }
  /// Fetches all of the code, in which location N is on line N.
  BufferBench& reset(const std::string& machine, const std::vector<isa::Instruction>& code) {
    start(machine, {"store_buffer.latency=4"});
    program = {.threads = {{.code = code, .origins = std::vector<isa::Origin>(code.size()), .registers = {0}}},
               .locations = {{"a", 64}, {"b", 128}}};
    layout = Layout::of(program, 64, false);
    own_window.reset(context.emplace(program, 0, ordering::Model{.rules = config.rules}));
    buffer.reset();
    while (own_window.front() == ordering::Front::Ready) own_window.fetch();
    buffer.update(false);
    return *this;
  }
  const ordering::Window& window() const override { return own_window; }
  void drain(int at, isa::Value& word) override {
    word = own_window.perform_store(at).value();
    own_window.settle();
    buffer.update(false);
  }

  isa::Program program;
  std::optional<ordering::Context> context;
  ordering::Window own_window;
  MockCache cache{*this};
  StoreBuffer buffer{"buffer_bench", world, 0};
};
BufferBench* const kBufferBench = new BufferBench;

isa::Operand address_of(Line line) { return isa::Operand::of_constant(64 * static_cast<isa::Value>(line)); }
isa::Instruction store(Line line, isa::Value value) {
  return {.op = isa::Op::Store, .a = isa::Operand::of_constant(value), .base = address_of(line)};
}

TEST_CASE("store buffer: it drains by itself, in order unless the machine allows otherwise") {
  const isa::Instruction barrier{.op = isa::Op::Fence, .pairs = isa::kStoreStore};
  const std::string machine = GENERATE("x86-tso", "pso", "pso with a barrier");
  BufferBench& bench = machine.size() > 7 ? kBufferBench->reset("pso", {store(kA, 1), barrier, store(kB, 2)})
                                          : kBufferBench->reset(machine, {store(kA, 1), store(kB, 2)});
  bench.run_to(10);
  CHECK(bench.cache.perform(kA) == 1);
  bench.run_to(20);
  CHECK(bench.cache.perform(kB) == 2);
  CHECK(bench.log == Log{"4: store to line 1", machine == "pso" ? "4: store to line 2" : "14: store to line 2"});
  CHECK(bench.own_window.pending() == 0);
}

TEST_CASE("store buffer: stores to one address stay in order, and a load is forwarded the youngest") {
  const auto load = [](Line line) { return isa::Instruction{.op = isa::Op::Load, .dst = 0, .base = address_of(line)}; };
  BufferBench& bench = kBufferBench->reset("pso", {store(kA, 1), store(kA, 2), load(kA), load(kB)});
  CHECK(bench.buffer.forward(2)->value == 2);
  CHECK(bench.buffer.forward(3) == nullptr);
  bench.run_to(10);
  CHECK(bench.take_log() == Log{"4: store to line 1"});
  CHECK(bench.cache.perform(kA) == 1);
  bench.run_to(20);
  CHECK(bench.cache.perform(kA) == 2);
}

}  // namespace
}  // namespace fenceline::hardware::test
