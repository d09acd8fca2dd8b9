#include <bit>

#include "models/ordering/window.h"
#include "tests/catch.h"
#include "tests/explore/random_programs.h"

namespace fenceline::test {
namespace {

using ordering::Choice;
using ordering::Front;
using ordering::Window;

/// The first thread, again and again without end.
isa::Program looped(isa::Program program) {
  isa::Thread& thread = program.threads.front();
  thread.code.push_back({.op = isa::Op::Branch, .a = isa::Operand::of_constant(1)});
  thread.origins.emplace_back();
  return program;
}

std::vector<std::uint64_t> all_of(const Window& window) {
  std::vector<std::uint32_t> key;
  window.append_key(key);
  std::vector<std::uint64_t> all(key.begin(), key.end());
  all.insert(all.end(), {window.pending(), window.plain_stores(), window.next_pc(), window.next_id()});
  for (const ordering::Entry& each : window.entries()) {
    all.insert(all.end(), {each.needs, each.address, each.data, each.location, each.settled ? 1U : 0U,
                           each.is_store() && each.data == 0 ? static_cast<std::uint64_t>(each.value) : 0});
  }
  return all;
}

/// Performs one access that has nothing to wait for, the same in both; false if there is none.
bool perform_one(std::array<Window, 2>& windows, run::Random& random) {
  const Window& first = windows.front();
  std::vector<int> ready;
  for (ordering::Mask left = first.pending(); left != 0; left &= left - 1) {
    const int at = std::countr_zero(left);
    const ordering::Entry& entry = first.entries()[at];
    if ((entry.is_load() || !entry.atomic) && !first.wait_of(at, entry.atomic)) ready.push_back(at);
  }
  if (ready.empty()) return false;
  const int at = ready[random.percent(70) ? 0 : random.below(ready.size())];
  const ordering::Entry entry = first.entries()[at];
  const auto value = static_cast<isa::Value>(random.below(3));
  for (Window& window : windows) {
    if (entry.atomic) {
      window.perform_atomic(at, value);
    } else if (entry.is_load()) {
      window.perform_load(at, value);
    } else {
      window.perform_store(at);
    }
  }
  return true;
}

TEST_CASE("a quick settle leaves the window that a full one does") {
  int long_windows = 0;
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    run::Random random(seed);
    const RandomProgram generated(random);
    const isa::Program program = looped(generated.program);
    const auto [preset, settings] = random_machine(random);
    ordering::Model model = input::load_machine({.name = preset}, settings).model;
    model.window = 40;
    const ordering::Context context(program, 0, model);
    INFO(fmt::format("case {} on {} {}\n{}", seed, preset, fmt::join(settings, " "), generated.listing()));
    std::array<Window, 2> windows;
    auto& [full, quick] = windows;
    for (Window& window : windows) window.reset(context);
    for (int step = 0; step < 200; ++step) {
      for (Front front = full.front(); front <= Front::NeedsPromise; front = full.front()) {
        const Choice guess = random.percent(80) ? Choice::No : Choice::Yes;
        for (Window& window : windows) window.fetch(front == Front::NeedsGuess ? guess : Choice::Open);
      }
      long_windows += full.next_id() - full.retired() > 20 ? 1 : 0;
      if (!perform_one(windows, random)) break;
      REQUIRE(quick.settle(true).size() == full.settle().size());
      REQUIRE(all_of(quick) == all_of(full));
      // It may find a loop idle later, but never sooner.
      if (full.front() != Front::Idle) REQUIRE(quick.front() == full.front());
    }
  }
  CHECK(long_windows > 10'000);
}

}  // namespace
}  // namespace fenceline::test
