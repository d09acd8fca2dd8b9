#include "models/jmm/actions.h"
#include "models/jmm/check/judgement.h"
#include "models/jmm/program.h"
#include "tests/catch.h"
#include "tests/input/java_programs.h"

namespace fenceline::test {
namespace {

/// Two consumers and one producer share a slot.
std::unique_ptr<input::Source> slot(const std::string& test, const std::string& wake) {
  return program(fmt::format(R"(int value; boolean full;
      synchronized void put(int x) {{ while (full) wait(); value = x; full = true; {1}(); }}
      synchronized void take() {{ {0} (!full) wait(); full = false; {1}(); System.out.print(value); }})",
                             test, wake),
                 "T t = new T(); new Thread(t::take).start(); new Thread(t::take).start(); t.put(1); t.put(2);");
}

TEST_CASE("a guarded slot needs `while` and `notifyAll`") {
  const auto [test, wake, ids] = GENERATE(table<std::string, std::string, Ids>({
      {"while", "notifyAll", {"12"}},
      {"if", "notifyAll", {"11", "12"}},
      {"while", "notify", {"12", "DEADLOCK"}},
  }));
  const auto source = slot(test, wake);
  for (const std::string& machine : input::preset_names()) CHECK(ids_of(explored(*source, machine, true)) == ids);

  const jmm::check::Judgement judged = jmm::check::judge(
      jmm::actions_of(*source->java()), {.id_of = [&](const isa::Outcome& it) { return source->id_of(it); }});
  Ids allowed;
  for (const jmm::check::Verdict& verdict : judged.verdicts) allowed.insert(verdict.id);
  CHECK(allowed == ids);
  CHECK(judged.race_free == jmm::check::Answer::Yes);
  CHECK_FALSE(judged.outside);
}

TEST_CASE("notify wakes one waiter, which may be any") {
  const std::string members = R"(static int asleep;
      static synchronized void sleep(int id) { asleep = 10 * asleep + id; T.class.wait(); System.out.print(id); T.class.notify(); }
      static synchronized boolean wake() { if (asleep < 10) return false; System.out.print(asleep + " "); T.class.notify(); return true; })";
  CHECK(
      outcomes(members, "new Thread(() -> sleep(1)).start(); new Thread(() -> sleep(2)).start(); while (!wake()) {}") ==
      Ids{"12 12", "12 21", "21 12", "21 21"});
}

TEST_CASE("a signal that comes first is lost, and a wait needs the lock") {
  const auto [lock, wait, wake, unlock] = GENERATE(table<std::string, std::string, std::string, std::string>({
      {"synchronized (lock) {", "lock.wait();", "lock.notify();", "}"},
      {"lock.lock();", "ready.await();", "ready.signal();", "lock.unlock();"},
  }));
  const std::string members =
      "static final Lock lock = new ReentrantLock(); static final Condition ready = lock.newCondition();";
  const std::string waiter = "new Thread(() -> {" + lock + lock + wait + unlock + unlock + "}).start();";
  CHECK(outcomes(members, waiter + lock + wake + unlock) == Ids{"", "DEADLOCK"});
  CHECK(outcomes(members, wait) == Ids{"ERROR"});
  CHECK(outcomes(members, wake) == Ids{"ERROR"});
}

TEST_CASE("a lost signal counts under the @Outcome for STALE, as in jcstress") {
  const auto source = input::read_java({"T.java", R"(@Outcome(id = "STALE", expect = FORBIDDEN) class T {
      @Actor synchronized void sleep() { wait(); } @Signal synchronized void wake() { notify(); } })"});
  CHECK(ids_of(explored(*source, "sc")) == Ids{"DEADLOCK", "TERMINATED"});
  CHECK(source->remark_on("DEADLOCK") == "FORBIDDEN");
}

TEST_CASE("an interrupt ends every kind of wait") {
  const std::string wait =
      GENERATE(as<std::string>{}, "synchronized (T.class) { T.class.wait(); }", "new CountDownLatch(1).await();",
               "new Semaphore(0).acquire();", "held.lockInterruptibly();", "main.join();",
               "Lock own = new ReentrantLock(); own.lock(); own.newCondition().await();");
  const std::string start =
      "Lock held = new ReentrantLock(); held.lock(); Thread main = Thread.currentThread();"
      "Thread t = new Thread(() -> { try { " +
      wait + " } catch (InterruptedException e) { System.out.print(Thread.interrupted()); } }); t.start();";
  INFO(wait);
  CHECK(outcomes("", start + "t.interrupt(); t.join();") == Ids{"false"});
  CHECK(outcomes("", start + "t.join();") == Ids{"DEADLOCK"});
}

TEST_CASE("a wait with a time limit may run out") {
  CHECK(outcomes("", "synchronized (T.class) { T.class.wait(5); }") == Ids{""});
  CHECK(outcomes("",
                 "var latch = new CountDownLatch(1); new Thread(latch::countDown).start();"
                 "System.out.print(latch.await(1, TimeUnit.SECONDS));") == Ids{"false", "true"});
}

}  // namespace
}  // namespace fenceline::test
