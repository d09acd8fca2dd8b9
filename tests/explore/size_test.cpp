// Threads that never race must not cost more states than they make accesses.
#include "tests/catch.h"
#include "tests/input/java_programs.h"

namespace fenceline::test {
namespace {

TEST_CASE("a long loop between start and join is explored in a line") {
  const auto source = program("static int s;", R"(Thread t = new Thread(() -> { for (int i = 0; i < 300; i++) s++; });
      t.start(); t.join(); System.out.print(s);)");
  for (const std::string& machine : input::preset_names()) {
    const cli::Exploration found = explored(*source, machine);
    CHECK(found.limit.empty());
    CHECK(ids_of(found) == Ids{"300"});
    CHECK(found.states < 2'000);
  }
}

TEST_CASE("threads that fill their own parts of an array do not interleave") {
  const auto filled = [](int end_of_first) {
    return program(R"(static final int[] a = new int[200];
        static void fill(int from, int to, int with) { for (int i = from; i < to; i++) a[i] = with; })",
                   fmt::format(R"(Thread t = new Thread(() -> fill(0, {}, 1)), u = new Thread(() -> fill(100, 200, 2));
        t.start(); u.start(); t.join(); u.join();
        int sum = 0; for (int i = 0; i < 200; i++) sum += a[i]; System.out.print(sum);)",
                               end_of_first));
  };
  const std::string machine = GENERATE("sc", "x86-tso", "armv8", "textbook");
  const cli::Exploration apart = explored(*filled(100), machine);
  CHECK(apart.limit.empty());
  CHECK(ids_of(apart) == Ids{"300"});
  CHECK(apart.states < 5'000);
  if (machine == "sc") CHECK(ids_of(explored(*filled(101), machine)) == Ids{"299", "300"});
}

TEST_CASE("the thread that spins is blamed, and not the one that joins it") {
  const auto source = program("static volatile int x;",
                              R"(Thread t = new Thread(() -> { while (true) synchronized (T.class) { x = 1; } });
      t.start(); t.join();)");
  const cli::Exploration found = explored(*source, GENERATE("x86-tso", "armv8"));
  REQUIRE(ids_of(found) == Ids{"STALE"});
  CHECK(found.outcomes.front().outcome.thread == 1);
}

}  // namespace
}  // namespace fenceline::test
