#include "tests/catch.h"
#include "tests/models/jmm/check/judged.h"

namespace fenceline::jmm::check {
namespace {

/// Message passing in which the reader touches the data only if it has seen the flag.
std::string handover(const std::string& publish, const std::string& seen, const std::string& then = "") {
  return java_test(
      "int data; int flag; volatile int ready; volatile int other; static final VarHandle FLAG = "
      "MethodHandles.lookup().findVarHandle(T.class, \"flag\", int.class);",
      {"data = 1; " + publish, "if (" + seen + " == 1) { " + then + " r.r1 = data; }"}, 1);
}

TEST_CASE("only a release and an acquire of the same variable order plain data") {
  CHECK(Judged(handover("flag = 1;", "flag")).races() == "data flag");
  CHECK(Judged(handover("ready = 1;", "ready")).races().empty());
  CHECK(Judged(handover("other = 1; flag = 1;", "ready + flag")).races() == "data flag");
  CHECK(Judged(handover("FLAG.setRelease(this, 1);", "(int) FLAG.getAcquire(this)")).races().empty());
  CHECK(Judged(handover("FLAG.setOpaque(this, 1);", "(int) FLAG.getAcquire(this)")).races() == "data");
  CHECK(Judged(handover("FLAG.setRelease(this, 1);", "(int) FLAG.getOpaque(this)")).races() == "data");
  CHECK(Judged(handover("FLAG.setRelease(this, 1);", "flag")).races() == "data flag");
}

TEST_CASE("fences make an edge through opaque accesses") {
  const std::string publish = "VarHandle.releaseFence(); FLAG.setOpaque(this, 1);";
  const Judged fenced(handover(publish, "(int) FLAG.getOpaque(this)", "VarHandle.acquireFence();"));
  CHECK(fenced.races().empty());
  CHECK(fenced.judgement.outside);
  CHECK(fenced.models("1") == "y--");
  CHECK(Judged(handover(publish, "(int) FLAG.getOpaque(this)")).races() == "data");
}

TEST_CASE("happens-before is transitive, across monitors and volatiles") {
  const std::string members = "int data; int inside; volatile int ready;";
  const std::string first = "data = 1; synchronized (this) { inside = 1; }";
  const std::string last = "if (ready == 1) r.r1 = data;";
  const std::string relay = "int seen; synchronized (this) { seen = inside; } ready = seen;";
  CHECK(Judged(java_test(members, {first, relay, last}, 1)).judgement.race_free == Answer::Yes);
  CHECK(Judged(java_test(members, {first, "ready = 1;", last}, 1)).races() == "data");
}

TEST_CASE("start and join are edges") {
  const auto program = [](const std::string& rest) {
    return "public class T { static int x; public static void main(String[] a) throws Exception {"
           "Thread idle = new Thread(() -> {}); idle.start(); x = 1; Thread t = new Thread(() -> x++); t.start();" +
           rest + "} }";
  };
  CHECK(Judged(program("t.join(); System.out.println(x);")).races().empty());
  CHECK(Judged(program("System.out.println(x); t.join();")).races() == "x");
}

TEST_CASE("the code alone shows that a long loop under one monitor has no race") {
  const auto judged = [](const std::string& monitor, const std::string& join) {
    return Judged(
               "public class T { static int count; static final Object A = new Object(), B = new Object();"
               "static void add(Object lock) { for (int i = 0; i < 100000; i++) synchronized (lock) { count++; } }"
               "public static void main(String[] args) throws Exception {"
               "Thread one = new Thread(() -> add(A)), two = new Thread(() -> add(" +
                   monitor +
                   "));"
                   "one.start(); count(); two.start(); one.join(); " +
                   join +
                   " System.out.println(count); }"
                   "static void count() { synchronized (A) { count++; } } }",
               "", {.max_states = 500})
        .judgement.race_free;
  };
  CHECK(judged("A", "two.join();") == Answer::Yes);
  CHECK(judged("B", "two.join();") == Answer::No);
  CHECK(judged("A", "") == Answer::Unknown);
}

TEST_CASE("tryLock may fail, and a latch that never opens is a deadlock") {
  const Judged tried(java_test("final ReentrantLock lock = new ReentrantLock();",
                               {"lock.lock(); lock.unlock();", "if (lock.tryLock()) { r.r1 = 1; lock.unlock(); }"}, 1));
  CHECK(tried.models("0") == "yyy");
  CHECK(tried.models("1") == "yyy");
  const Judged latched(java_test("final CountDownLatch latch = new CountDownLatch(2);",
                                 {"latch.countDown();", "latch.await(); r.r1 = 1;"}, 1));
  CHECK(latched.models("DEADLOCK") == "yyy");
  CHECK(latched.models("STALE") == "nnn");
}

TEST_CASE("a race comes with an interleaving in which its accesses are unordered") {
  const Judged judged(handover("flag = 1;", "flag"));
  REQUIRE(judged.judgement.races.size() == 2);
  for (const auto& [field, interleaving, first] : judged.judgement.races) {
    const EventId second = interleaving.size() - 1;
    CHECK(interleaving[first].location == interleaving[second].location);
    CHECK(interleaving[first].writes != interleaving[second].writes);
    CHECK_FALSE(interleaving.happens_before(first, second));
  }
}

TEST_CASE("a long loop that nothing races with is judged in full") {
  const Judged judged(
      java_test("int x; @Arbiter void last(I_Result r) { r.r1 = x; }", {"for (int i = 0; i < 20000; i++) x++;"}, 1));
  CHECK(judged.judgement.complete);
  CHECK(judged.models("20000") == "yyy");
  CHECK(judged.models("19999") == "nnn");
}

TEST_CASE("the states of a long array share what they have in common") {
  const Judged judged(
      java_test("int[] a = new int[1000]; @Arbiter void last(I_Result r) { for (int v : a) r.r1 += v; }",
                {"for (int i = 0; i < a.length; i++) a[i] = i;"}, 1),
      "", {.max_states = 4000});
  CHECK(judged.models("499500") == "yyy");
}

TEST_CASE("a long array hides neither a thread's own variables nor a volatile one") {
  const std::string sum = "for (int i = 0; i < a.length; i++) s{0} += a[i] + 1; done{0} = true;";
  const std::string java = java_test(
      "int[] a = new int[200]; int s0, s1, s2; volatile boolean done0, done1, done2;"
      "@Arbiter void last(I_Result r) { r.r1 = s0 + s1 + s2; }",
      {fmt::format(fmt::runtime(sum), 0), fmt::format(fmt::runtime(sum), 1), fmt::format(fmt::runtime(sum), 2)}, 1);
  CHECK(Judged(java, "", {.max_states = 5000}).models("600") == "yyy");
  const Judged races(java, "", {.races_only = true});
  CHECK(races.judgement.race_free == Answer::Yes);
  CHECK_FALSE(races.judgement.outside);
}

TEST_CASE("a search that is cut short promises nothing") {
  const Judged judged(handover("ready = 1;", "ready"), "", {.max_states = 2});
  CHECK(judged.judgement.race_free == Answer::Unknown);
  CHECK_FALSE(judged.judgement.complete);
  CHECK(judged.models("7") == "???");
}

}  // namespace
}  // namespace fenceline::jmm::check
