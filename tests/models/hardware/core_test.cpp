// The core, seen through its events, with the timing in the test's hands.

#include <map>

#include "models/hardware/machine.h"
#include "sim/run/result.h"
#include "sim/run/sampler.h"
#include "tests/catch.h"
#include "tests/explore/litmus_text.h"

namespace fenceline::test {
namespace {

using hardware::CoreId;
using hardware::Cycle;
using hardware::Event;
using hardware::EventKind;

/// Holds chosen accesses back until given cycles, and guesses that no branch is taken.
class CoreBench : public hardware::Pacer, public hardware::Listener {
 public:
  using Holds = std::map<std::pair<CoreId, isa::Pc>, Cycle>;

  CoreBench(const std::string& preset, const std::vector<std::string>& threads, Holds holds,
            const std::vector<std::string>& settings = {})
      : holds_(std::move(holds)) {
    const input::Machine config = input::load_machine({.name = preset}, settings);
    const auto program = litmus("AArch64", threads, "0:X3=0")->compile(config, {});
    const auto layout = hardware::Layout::of(*program, config.config.cache.geometry.line, true);
    hardware::Machine& machine = hardware::Machine::instance();
    machine.load({*program, config.config, layout, run::model_of(config.config)});
    machine.start(*this, this, 0);
    REQUIRE(machine.run(10'000));
    x3 = run::result_on(machine, *program).outcome.value().values.at(0);
  }

  /// Of core 0.
  std::vector<Event> all(EventKind kind) const {
    std::vector<Event> found;
    std::ranges::copy_if(events_, std::back_inserter(found),
                         [kind](const Event& each) { return each.kind == kind && each.core == 0; });
    return found;
  }

  isa::Value x3 = 0;

 private:
  void on(const Event& event) override { events_.push_back(event); }
  Cycle start_delay(CoreId) override { return 0; }
  std::optional<Permit> permit(CoreId core, int, isa::Pc pc, Cycle now) override {
    return Permit{.delay = std::max(holds_[{core, pc}], now) - now};
  }
  std::optional<ordering::Choice> choose(CoreId, std::uint64_t, isa::Pc, const isa::Instruction& instruction) override {
    return instruction.op == isa::Op::Branch ? ordering::Choice::No : ordering::Choice::Open;
  }
  Cycle queue_time(CoreId) override { return 0; }
  bool is_witness() const override { return false; }

  Holds holds_;
  std::vector<Event> events_;
};

TEST_CASE("the core lets a load pass an earlier one only where the rules do") {
  const std::vector<std::string> code{"LDR W0,[X10];LDR W3,[X11]"};
  CHECK(CoreBench("armv8", code, {{{0, 0}, 500}}).all(EventKind::Load).at(0).pc == 1);
  const CoreBench x86("x86-tso", code, {{{0, 0}, 500}});
  CHECK(x86.all(EventKind::Load).at(0).pc == 0);
  CHECK(x86.all(EventKind::Stall).at(0).rule == ordering::Rule::LoadsInOrder);
}

TEST_CASE("the core sends a store before an earlier load has its value") {
  const CoreBench bench("armv8", {"LDR W3,[X10];STR W1,[X11]"}, {{{0, 0}, 500}});
  CHECK(bench.all(EventKind::Store).at(0).cycle < 500);
}

TEST_CASE("the core squashes a wrong path, on which loads but no stores have performed") {
  const CoreBench bench("armv8", {"LDR W0,[X10];CBZ W0,L;LDR W4,[X11];STR W1,[X12];MOV W3,#7;L:"}, {{{0, 0}, 500}});
  CHECK(bench.all(EventKind::Load).size() == 2);
  CHECK(bench.all(EventKind::Store).empty());
  CHECK(bench.all(EventKind::Squash).size() == 1);
  CHECK(bench.x3 == 0);
}

TEST_CASE("the core redoes a load that passed a store to its own address") {
  const CoreBench bench("armv8", {"LDR W0,[X10];STR W2,[X11,W0,SXTW];LDR W3,[X11]"}, {{{0, 0}, 500}});
  CHECK(bench.all(EventKind::Redo).at(0).cause == hardware::SquashCause::Address);
  CHECK(bench.all(EventKind::Load).back().source == hardware::LoadSource::Forwarded);
  CHECK(bench.x3 == 2);
}

TEST_CASE("the core redoes an early load that would be older than an earlier one") {
  const CoreBench bench("armv8", {"LDR W0,[X10];LDR W4,[X11,W0,SXTW];LDR W3,[X11]", "STR W2,[X11]"},
                        {{{0, 0}, 500}, {{1, 0}, 200}});
  CHECK(bench.all(EventKind::Redo).at(0).cause == hardware::SquashCause::Overwritten);
  CHECK(bench.x3 == 2);
}

TEST_CASE("another core's store makes a store-conditional fail") {
  const std::vector<std::string> code{"LDXR W0,[X10];STXR W3,W1,[X10]", "STR W2,[X10]"};
  CHECK(CoreBench("armv8", code, {{{0, 1}, 500}, {{1, 0}, 200}}).x3 == 1);
  CHECK(CoreBench("armv8", code, {{{0, 1}, 500}, {{1, 0}, 900}}).x3 == 0);
}

TEST_CASE("a full window or store buffer stops the core's fetching") {
  const CoreBench window("armv8", {"LDR W0,[X10];LDR W3,[X11]"}, {{{0, 0}, 500}}, {"core.window=1"});
  CHECK(window.all(EventKind::Fetch).at(1).cycle > 500);
  const CoreBench buffer("pso", {"STR W1,[X10];STR W1,[X11]"}, {{{0, 0}, 500}}, {"store_buffer.entries=1"});
  CHECK(buffer.all(EventKind::Fetch).at(1).cycle > 500);
}

}  // namespace
}  // namespace fenceline::test
