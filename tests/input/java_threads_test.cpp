#include "models/jmm/actions.h"
#include "models/jmm/check/judgement.h"
#include "models/jmm/program.h"
#include "tests/catch.h"
#include "tests/input/java_programs.h"

namespace fenceline::test {
namespace {

constexpr const char* kMembers = R"(static volatile int v; static int x; static final Lock lock = new ReentrantLock();
    static void p(Object o) { System.out.print(o); }
    static Thread daemon(Runnable r) { Thread t = new Thread(r); t.setDaemon(true); t.start(); return t; }
    static void start(Thread t, String who) { try { t.start(); } catch (IllegalThreadStateException e) { p(who); } })";

/// Both `explore` and `check` must give these outcomes.
void check_outcomes(const std::string& members, const std::string& main, const Ids& ids) {
  INFO(main);
  const auto source = program(kMembers + members, main);
  for (const char* machine : {"textbook", "armv8"}) CHECK(ids_of(explored(*source, machine, true)) == ids);
  const jmm::check::Judgement judged = jmm::check::judge(
      jmm::actions_of(*source->java()), {.id_of = [&](const isa::Outcome& it) { return source->id_of(it); }});
  Ids allowed;
  for (const jmm::check::Verdict& verdict : judged.verdicts) allowed.insert(verdict.id);
  CHECK(allowed == ids);
}

TEST_CASE("a program ends with its last thread that is no daemon") {
  const auto [main, ids] = GENERATE(table<std::string, Ids>({
      {"daemon(() -> { while (true) {} }); p(0);", {"0"}},
      {"daemon(() -> { p(1); p(2); }); p(0);", {"0", "01", "10", "012", "102", "120"}},
      {"daemon(() -> p(1)).join(); p(0);", {"10"}},
      {"daemon(() -> p(1)); new Thread(() -> p(2)).start();", {"2", "12", "21"}},
      {"Thread t = daemon(() -> { while (x == 0) {} }); x = 1; t.join();", {"", "STALE"}},
      {"daemon(() -> { synchronized (lock) { lock.wait(); } });", {""}},
      {"daemon(() -> { synchronized (lock) { lock.wait(); } }).join();", {"DEADLOCK"}},
      {"lock.lock(); for (int i = 0; i < 2; i++) daemon(() -> { lock.lock(); p(1); });", {""}},
      {"daemon(() -> { for (;;) { lock.lock(); x = 1; lock.unlock(); } }); lock.lock(); p(x); lock.unlock();",
       {"0", "1"}},
      {"daemon(() -> Thread.currentThread().join());", {""}},
      {"daemon(() -> { throw new Error(); });", {"", "ERROR"}},
      {"daemon(() -> new Thread(() -> { for (;;) {} }).start()).join();", {""}},
      {"Thread.startVirtualThread(() -> p(1));", {"", "1"}},
      {"Thread t = new Thread(() -> {}); t.start(); t.setDaemon(true);", {"", "ERROR"}},
      {"Thread t = daemon(() -> { for (;;) {} }); Thread.currentThread().interrupt(); t.join(5);", {"ERROR"}},
  }));
  check_outcomes("", main, ids);
}

TEST_CASE("of two calls of `start`, the later one throws") {
  const auto [main, ids] = GENERATE(table<std::string, Ids>({
      {R"(new Thread(() -> start(t, "u")).start(); start(t, "m");)", {"mt", "tm", "tu", "ut"}},
      {R"(t.start(); new Thread(() -> start(t, "u")).start();)", {"tu", "ut"}},
      {"for (int i = 0; i < 2; i++) new Thread(() -> { if (v == 1) t.start(); }).start(); v = 1;", {"", "t", "ERROR"}},
      {R"(new Thread(() -> v = 1).start(); if (v == 1) t.start(); start(t, "m");)", {"t", "mt", "tm"}},
      {"new Thread(() -> v = 1).start(); if (v == 1) t.start(); else t.start();", {"t"}},
  }));
  check_outcomes("", R"(Thread t = new Thread(() -> p("t"));)" + main, ids);
}

TEST_CASE("a lock or a permit that is free again and again is granted, though the wait could be interrupted") {
  const auto [take, give] = GENERATE(table<std::string, std::string>({
      {"lock.lockInterruptibly();", "lock.unlock();"},
      {"permit.acquire();", "permit.release();"},
  }));
  const std::string members = "static final Semaphore permit = new Semaphore(1);";
  const auto with = [take = take, give = give](const std::string& inside) {
    return "Thread t = new Thread(() -> {" + take + inside + give + "}); t.start(); while (v == 0) {" + take + give +
           "} t.join(); t.interrupt();";
  };
  check_outcomes(members, with("v = 1;"), {""});
  check_outcomes(members, with(""), {"STALE"});
}

TEST_CASE("a class is initialised where Java initialises it") {
  const auto [main, printed] = GENERATE(table<std::string, std::string>({
      {"p(H.SIX + H.TEXT); synchronized (H.class) {}", "6a3"},
      {"p(H.BOX);", "H3"},
      {"H.y = f();", "fH"},
      {"new H(f());", "Hf"},
      {"try { p(Bad.y); } catch (RuntimeException e) {}", "ERROR"},
  }));
  check_outcomes(R"(static int f() { p("f"); return 1; }
      static class H { static final int THREE = 3, SIX = 2 * THREE; static final String TEXT = "a" + THREE;
                       static final Integer BOX = 3; static int y; static { p("H"); } H(int i) {} }
      static class Bad { static int y = f() / v; })",
                 "new Thread(() -> {}).start();" + main, {printed});
}

TEST_CASE("what cannot be followed of threads and initialisers is refused by name") {
  const auto [main, words] = GENERATE(table<std::string, std::string>({
      {"Thread t = new Thread(); t.setDaemon(v == 1); t.start();", "whether a thread is a daemon"},
      {"daemon(() -> { Thread t = new Thread(); t.setDaemon(false); t.start(); });", "a daemon that starts a thread"},
      {"Thread t = new Thread(); if (v == 1) t.start(); new Thread(t::start).start();", "`start` is called here"},
      {"try { p(Bad.y); } catch (Error e) {}", "what a static initialiser throws"},
  }));
  const std::string members = std::string(kMembers) + "static class Bad { static int y = 1 / (v + 1); }";
  const std::string code = "new Thread(() -> v = 1).start();" + main;
  const std::string error = error_of([&] { program(members, code); });
  INFO(error);
  CHECK(error.find(words) != std::string::npos);
}

}  // namespace
}  // namespace fenceline::test
