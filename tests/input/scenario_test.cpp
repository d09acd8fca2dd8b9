#include <fmt/core.h>

#include <algorithm>

#include "tests/catch.h"
#include "tests/outcomes.h"

namespace fenceline::test {
namespace {

std::string error_in(const std::string& text) {
  return error_of([&] { explored(*scenario(text), "sc"); });
}

TEST_CASE("every bundled scenario meets its expectations") {
  int scenarios = 0;
  for (const auto& [path, contents] : bundled_files()) {
    if (!path.starts_with("scenarios/") || !path.ends_with(".yaml")) continue;
    INFO(path);
    const auto source = input::read_scenario({std::string(path), std::string(contents)});
    const cli::Exploration found = cli::explore_source(*source, input::load_machine(source->machine, {}), {});
    REQUIRE(found.limit.empty());
    REQUIRE(!source->expectations.empty());
    for (const auto& [kind, condition] : source->expectations) {
      const auto holds =
          static_cast<std::size_t>(std::ranges::count_if(found.outcomes, condition.holds, &cli::Reached::outcome));
      using Kind = input::Expectation::Kind;
      CHECK((kind == Kind::Never ? holds == 0 : kind == Kind::Always ? holds == found.outcomes.size() : holds > 0));
    }
    ++scenarios;
  }
  CHECK(scenarios >= 16);
}

TEST_CASE("copies of a body know their index, and locals of one name get their thread's") {
  const auto source = scenario("variables: {a: [5, 6]}\nthreads:\n  t: {copies: 2, code: 'r = a[id]; a[id] = id;'}\n");
  CHECK(ids_of(explored(*source, "sc")) == Ids{"t0.r=5 t1.r=6 a[0]=0 a[1]=1"});
}

TEST_CASE("a scenario's atomics are atomic on every machine") {
  const std::string increment = GENERATE(
      as<std::string>{}, "getAndAdd(n, 1);", "int o; do { o = n; } while (!compareAndSet(n, o, o + 1));",
      "while (!storeConditional(n, loadLinked(n) + 1)) {}", "while (swap(lock, 1) == 1) {} n++; Release; lock = 0;");
  const auto source =
      scenario(fmt::format("variables: {{n: 0, lock: 0}}\nthreads:\n  t: {{copies: 2, code: '{}'}}\n", increment));
  const input::Condition both_count = source->parse_condition("n == 2");
  for (const std::string& machine : input::preset_names()) {
    INFO(increment << " on " << machine);
    const cli::Exploration found = explored(*source, machine);
    CHECK(!found.outcomes.empty());
    CHECK(std::ranges::all_of(found.outcomes, both_count.holds, &cli::Reached::outcome));
  }
}

TEST_CASE("a string serves a scenario as a monitor") {
  const auto source =
      scenario("variables: {n: 0}\nthreads: {t: {copies: 2, code: 'synchronized (\"lock\") { n++; }'}}");
  CHECK(ids_of(explored(*source, "armv8")) == Ids{"n=2"});
}

TEST_CASE("variables share a line only when they are told to") {
  const auto source = scenario("variables: {x: {line: one}, y: 0, z: {line: one}}\nthreads: {t: x = y + z;}\n");
  const auto code = source->compile(input::load_machine({"sc"}, {}), {});
  const auto line_of = [&](const char* name) {
    return std::ranges::find(code->locations, name, &isa::Location::name)->address / 64;
  };
  CHECK(line_of("x") == line_of("z"));
  CHECK(line_of("x") != line_of("y"));
}

TEST_CASE("a failed assert and a bad index are the outcome ERROR") {
  CHECK(ids_of(explored(*scenario("variables: {x: 0}\nthreads: {a: x = 1;, b: assert x == 0;}"), "sc")) ==
        Ids{"ERROR", "x=1"});
  CHECK(ids_of(explored(*scenario("variables: {x: 2, a: [0, 0]}\nthreads: {a: 'a[x] = 1;'}"), "sc")) == Ids{"ERROR"});
}

TEST_CASE("a bad scenario gets its line and cause") {
  const auto [text, start] = GENERATE(table<std::string, std::string>({
      {"variables: {x: 0}\nthraeds: {}", "s.yaml:2: unknown key"},
      {"variables: {x: 0}\nthreads:\n  a: |\n    x = 1;\n    StoreLod;", "s.yaml:5: `StoreLod` is not a statement"},
      {"variables: {x: 0}\nthreads:\n  a: |\n    x = 1\n    x = 2;", "s.yaml:4: syntax error after `x = 1`"},
      {"variables: {data: 0}\nthreads:\n  a: r = dta;", "s.yaml:3: `dta` is no variable"},
      {"variables: {x: 0}\nthreads: {a: r0 = x;}\nexpect: {never: r1 == 0}", "s.yaml:3: no outcome holds `r1`"},
      {"variables: {x: 0}\nthreads:\n  a:\n    x = 1; // first\n    x = 2;", "s.yaml:4: YAML joins these lines"},
      {"variables: {x: 0}\nthreads:\n  a: |\n    x = 1; // first\n    x = 2; # second", "s.yaml:5: a comment in Java"},
      {"variables: {x: 0}\nthreads: {a: r = x;}\nexpect: {never: r = 0}", "s.yaml:3: a condition compares with =="},
      {"variables: {x: [0]}\nthreads: {a: 'synchronized (x) {}'}", "s.yaml:2: `synchronized` needs an object"},
      {"variables:\n  x:\nthreads: {a: x++;}", "s.yaml:2: variables.x needs a starting value"},
      {"variables: {x: 0}\nthreads: {a: {copies: 65, code: x++;}}", "s.yaml:2: "},
      {"variables: {x: {cached: {a: M, b: S}}}\nthreads: {a: x++;, b: x++;}",
       "s.yaml: variables.x.cached: a line cannot be"},
  }));
  CHECK(error_in(text).substr(0, start.size()) == start);
}

}  // namespace
}  // namespace fenceline::test
