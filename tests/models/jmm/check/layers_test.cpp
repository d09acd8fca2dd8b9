// Seeded properties that tie the specification to the machines and the JIT.
#include <boost/algorithm/string/replace.hpp>
#include <random>

#include "models/jmm/jit/jit.h"
#include "sim/cli/exploration.h"
#include "tests/catch.h"
#include "tests/models/jmm/check/judged.h"

namespace fenceline::jmm::check {
namespace {

/// Small tests over two plain fields, two volatile ones and a monitor.
class RandomProgram {
 public:
  explicit RandomProgram(unsigned seed) : random_(seed) {}

  std::string racy() {
    return test([this] { return pick(4) == 0 ? guarded(any_access()) : any_access(); });
  }

  /// `x` is used under the monitor and `y` is handed over through `v`, which leaves many of these without a race.
  std::string disciplined() {
    return test([this] {
      switch (pick(5)) {
        case 0: return locked(access("x") + access("x"));
        case 1: return is_first_ ? access("y") + "v = 1; " : "if (v == 1) { " + access("y") + "} ";
        case 2: return is_first_ ? access("y") : access("v");
        default: return access(pick(2) == 0 ? "v" : "w");
      }
    });
  }

 private:
  static constexpr int kResults = 4;

  unsigned pick(unsigned choices) { return random_() % choices; }
  static std::string locked(const std::string& body) { return "synchronized (this) { " + body + "} "; }

  std::string test(const std::function<std::string()>& statement) {
    std::vector<std::string> bodies(2 + pick(4) / 3);
    for (std::string& body : bodies) {
      is_first_ = &body == &bodies.front();
      body = "int a = 0; ";
      for (std::size_t count = 2 + pick(2) * (3 - bodies.size()); count > 0; --count) body += statement();
    }
    return java_test("int x; int y; volatile int v; volatile int w;", bodies, kResults);
  }

  std::string access(const std::string& field) {
    if (results_ < kResults && pick(2) == 0) return fmt::format("a = {}; r.r{} = a; ", field, ++results_);
    return fmt::format("{} = {}; ", field, std::array{"1", "1", "2", "a"}[pick(4)]);
  }

  std::string any_access() { return access(std::array{"x", "y", "x", "y", "x", "v"}[pick(6)]); }

  std::string guarded(const std::string& body) {
    if (pick(3) == 0) return locked(body);
    const unsigned value = pick(2);
    return fmt::format("if (a == {}) {{ {}}} else {{ {}}} ", value, body, pick(2) == 0 ? any_access() : "");
  }

  std::mt19937 random_;
  int results_ = 0;
  bool is_first_ = false;
};

/// Calls `visit` with what each preset reaches under each strategy, with the JIT.
void for_each_machine(const input::Source& source, const std::function<void(const std::set<std::string>&)>& visit) {
  static const std::vector<input::Machine> machines = [] {
    std::vector<input::Machine> loaded;
    for (const char* name : {"sc", "x86-tso", "pso", "textbook", "armv8", "riscv"}) {
      loaded.push_back(input::load_machine({.name = name}, {}));
    }
    return loaded;
  }();
  for (const input::Machine& machine : machines) {
    for (const Strategy strategy : {Strategy::Cookbook, Strategy::AcquireRelease}) {
      INFO(machine.name << (strategy == Strategy::Cookbook ? ", cookbook" : ", acquire-release"));
      const cli::Exploration found = cli::explore_source(source, machine, {.compile = {strategy}, .jit = true});
      REQUIRE(found.limit.empty());
      std::set<std::string> ids;
      for (const cli::Reached& each : found.outcomes) ids.insert(each.id);
      visit(ids);
    }
  }
}

std::set<std::string> allowed_by(const Judged& judged, Answer Verdict::*model) {
  std::set<std::string> ids;
  for (const Verdict& verdict : judged.judgement.verdicts) {
    if (verdict.*model == Answer::Yes) ids.insert(verdict.id);
  }
  return ids;
}

TEST_CASE("a race-free program has only SC outcomes in the JMM and on every machine, with the JIT") {
  int race_free = 0;
  for (unsigned seed = 1; seed <= 60; ++seed) {
    const std::string java = RandomProgram(seed).disciplined();
    INFO(java);
    const Judged judged(java);
    if (judged.judgement.race_free != Answer::Yes) continue;
    ++race_free;
    const std::set<std::string> interleaved = allowed_by(judged, &Verdict::sc);
    CHECK(allowed_by(judged, &Verdict::jmm) == interleaved);
    for_each_machine(*judged.source, [&](const std::set<std::string>& reached) { CHECK(reached == interleaved); });
  }
  CHECK(race_free >= 30);
}

// None of these programs meets one of the flaws that judgement_test.cpp names.
TEST_CASE("what a machine and its JIT reach is legal in the JMM") {
  int beyond_sc = 0;
  for (unsigned seed = 1; seed <= 60; ++seed) {
    const std::string java = RandomProgram(seed).racy();
    INFO(java);
    const Judged judged(java);
    REQUIRE(judged.judgement.complete);
    for_each_machine(*judged.source, [&](const std::set<std::string>& reached) {
      for (const std::string& id : reached) {
        INFO(id);
        CHECK(judged[id].jmm == Answer::Yes);
        beyond_sc += judged[id].sc == Answer::No ? 1 : 0;
      }
    });
  }
  CHECK(beyond_sc >= 50);
}

TEST_CASE("no compilation leads beyond the JIT's ceiling") {
  // With a rule that no program here needs, the machine is no preset, and the search does not stop at the ceiling.
  const input::Machine machine = input::load_machine({.name = "armv8"}, {"rules.instruction_barriers=false"});
  int reaches_ceiling = 0;
  for (unsigned seed = 200; seed < 300; ++seed) {
    std::string java = RandomProgram(seed).racy();
    if (seed % 2 == 0) boost::replace_all(java, "= a; ", "= a + 1; ");
    INFO(java);
    const auto source = input::read_java({"T.java", java});
    REQUIRE(source->jit()->ceiling());
    std::set<std::string> ceiling;
    for (const isa::Outcome& each : *source->jit()->ceiling()) ceiling.insert(source->id_of(each));
    const cli::Exploration found = cli::explore_source(*source, machine, {.jit = true});
    for (const cli::Reached& each : found.outcomes) CHECK(ceiling.contains(each.id));
    reaches_ceiling += found.outcomes.size() == ceiling.size() ? 1 : 0;
  }
  CHECK(reaches_ceiling >= 50);
}

TEST_CASE("compilations that a machine cannot tell apart are explored once") {
  // A window of a set size, though it never fills, makes the order of the code count.
  const std::string name = GENERATE("pso", "textbook", "armv8");
  const input::Machine preset = input::load_machine({.name = name}, {});
  const input::Machine sized = input::load_machine({.name = name}, {"core.window=48"});
  std::uint64_t states = 0;
  std::uint64_t all_states = 0;
  for (unsigned seed = 300; seed < 400; ++seed) {
    const std::string java = RandomProgram(seed).racy();
    INFO(java);
    const auto source = input::read_java({"T.java", java});
    const cli::Exploration once = cli::explore_source(*source, preset, {.jit = true});
    const cli::Exploration all = cli::explore_source(*source, sized, {.jit = true});
    CHECK(std::ranges::equal(once.outcomes, all.outcomes, {}, &cli::Reached::id, &cli::Reached::id));
    states += once.states;
    all_states += all.states;
  }
  CHECK(states < all_states);
}

TEST_CASE("the reduced search finds the same races and verdicts as the whole one") {
  for (unsigned seed = 100; seed < 200; ++seed) {
    const std::string java = seed % 4 == 0 ? RandomProgram(seed).disciplined() : RandomProgram(seed).racy();
    INFO(java);
    const Judged reduced(java);
    const Judged whole(java, "", {.reduce = false});
    CHECK(reduced.races() == whole.races());
    for (const auto model : {&Verdict::sc, &Verdict::jmm, &Verdict::happens_before}) {
      CHECK(allowed_by(reduced, model) == allowed_by(whole, model));
    }
  }
}

}  // namespace
}  // namespace fenceline::jmm::check
