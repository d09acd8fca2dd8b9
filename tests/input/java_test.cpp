#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <fstream>

#include "models/jmm/program.h"
#include "sim/cli/tally.h"
#include "sim/input/java/several_programs.h"
#include "tests/catch.h"
#include "tests/input/java_programs.h"

namespace fenceline::test {
namespace {

// `v` hides a number from the translator once another thread runs.
constexpr const char* kMembers = R"(
  static volatile int zero; static int g;
  static int v(int x) { return x + zero; }
  static void p(Object o) { System.out.println(o); }
  static int leave(int x) { try { if (x == 1) return 5; g++; return 6; } finally { g += 10; } }
  static synchronized int locked(int x) { if (x == 1) return 3; return 4; }
  static int sum(int... all) { int r = 0; for (int x : all) r += x; return r; }
  static String kind(int x) { return "i"; } static String kind(long x) { return "l"; } static String kind(Object x) { return "o"; }
  interface Shape { int area(); default int twice() { return 2 * area(); } }
  record Square(int side) implements Shape { public int area() { return side * side; } }
  enum Colour { RED, GREEN }
  static class Failure extends Exception { int code; Failure(int code) { super("no"); this.code = code; } }
  static class Own extends Exception { public String getMessage() { return "own"; } }
  static class A { int x = 1; int f() { return this.x; } }
  static class B extends A { int x = 2; int f() { return 10 * x + super.f(); } })";

TEST_CASE("Java's statements and arithmetic give what a JVM prints") {
  const auto [code, printed] = GENERATE(table<std::string, std::string>({
      {R"(int a = v(7), b = v(-3); p(a / b + " " + a % b + " " + (a << 33) + " " + (b >>> 28) + " " + ~a);)",
       "-2 1 14 15 -8"},
      {R"(int m = v(Integer.MAX_VALUE); m++; p(m / v(-1) + " " + (byte) v(200) + " " + (char) ('a' + v(1)));)",
       "-2147483648 -56 b"},
      {R"(p(v(1) / 3.0 + " " + v(1) / 3f + " " + (int) (v(7) / 2.0) + " " + v(1) / 0.0);)",
       "0.3333333333333333 0.33333334 3 Infinity"},
      {"int i = v(1); i = i++ + ++i; int j = v(2); j += j *= 3; p(10 * i + j); p('c');", "48\nc"},
      {"int r = 0; out: for (int i = 0; i < v(3); i++) for (int j = 0; j < 3; j++) { if (j == 2) continue out; r += i; "
       "} p(r);",
       "6"},
      {"int r = 0; switch (v(2)) { case 1: r++; case 2: r += 2; case 3: r += 4; break; default: r = 9; } p(r);", "6"},
      {"p(switch (v(4)) { case 1, 2 -> 5; case 4 -> { yield v(3) * 2; } default -> 0; });", "6"},
      {R"(p(leave(v(1)) + " " + leave(v(0)) + " " + g + " " + locked(v(1)) + locked(v(0)));)", "5 6 21 34"},
      {R"(try { try { throw new Failure(v(4)); } finally { p("in"); } } catch (Failure e) { p(e.code); p(e); })",
       "in\n4\nT$Failure: no"},
      {R"(try { p(1 / v(0)); } catch (RuntimeException e) { p(e); })", "java.lang.ArithmeticException: / by zero"},
      {R"(p(new RuntimeException(new Failure(v(1))).getMessage()); p(new Error((Throwable) null).getMessage());)",
       "T$Failure: no\nnull"},
      {R"(p(new Own()); p(new ExceptionInInitializerError(new Error()));)",
       "T$Own: own\njava.lang.ExceptionInInitializerError"},
      {"try { (new int[3])[v(5)]++; } catch (Exception e) { p(e.getMessage()); }",
       "Index 5 out of bounds for length 3"},
      {"try { new ArrayList<String>().get(-1); } catch (Exception e) { p(e.getMessage()); }",
       "Index -1 out of bounds for length 0"},
      {"try { p(new int[-2]); } catch (Exception e) { p(e); }", "java.lang.NegativeArraySizeException: -2"},
      {"try { assert v(0) == 1; } catch (AssertionError e) { p(e); }", "java.lang.AssertionError"},
      {"int[][] a = {{1, 2}, {3, 4, 5}}; a[v(1)][v(2)]++; p(a[1][2] + a[v(1)].length + sum(1, v(2)));", "12"},
      {"Shape s = () -> 0; if (v(1) == 1) s = new Square(v(3)); p(s.twice()); p(s); p(s.equals(new Square(3)));",
       "18\nSquare[side=3]\ntrue"},
      {R"(p(new B().f() + kind(1) + kind(1L) + kind("s") + kind('c'));)", "21iloi"},
      {"for (Colour c : Colour.values()) if (c.ordinal() == v(1)) p(c);", "GREEN"},
      {R"(Integer n = null; try { p(n + 1); } catch (NullPointerException e) { p("✓ \u00e9"); })", "✓ é"},
      {R"(p(String.format("%5d|%-3s|%03d|%x|%,d|%.2f", v(42), "z", v(7), v(-1), v(1234567), v(5) / 8.0));)",
       "   42|z  |007|ffffffff|1,234,567|0.63"},
      {R"(Map<Integer, String> m = new HashMap<>(); m.put(v(1), "a"); m.put(1, "c"); p(m.get(1) + m.get(2) + m.size());)",
       "cnull1"},
      {R"(List<Integer> l = new ArrayList<>(); l.add(v(1)); l.add(2); for (int x : l) g += x; p(new StringBuilder().append(g).append(l));)",
       "3[1, 2]"},
      {R"(String a = "hi", b = v(0) == 0 ? new String("hi") : a; p((a == b) + " " + a.equals(b) + " " + (a == b.intern()));
          switch (b) { case "hi": p(b.length()); })",
       "false true true\n2"},
      {R"(Map<String, Integer> m = new HashMap<>(); m.put("a", 1); m.put(null, v(2)); p(m.get(null)); p(m.get("a"));)",
       "2\n1"},
      {R"(List<Integer> l = new ArrayList<>(); l.add(1); try { for (int x : l) l.add(x); } catch (ConcurrentModificationException e) { p(l); })",
       "[1, 1]"},
      {"int steps = 0; for (int k = v(40); k > 1; k /= 2) steps++; p(steps);", "5"},
      {"record N(N next) {} N n = v(0) == 0 ? new N(new N(null)) : null; int length = 0; for (; n != null; n = "
       "n.next()) length++; p(length);",
       "2"},
      {"var a = new AtomicReference<Object>(); Object o = v(3); a.set(o); p(o);", "3"},
      {"p(Thread.currentThread().isAlive() + \" \" + Thread.holdsLock(T.class));", "true false"},
      {"int n = 0; p(n == 0 ? 0 : 1 / (double) n); p(v(1) == 1 ? 'a' : 0); p(n == 0 ? 1 : \"n\" + 2.0);", "0.0\na\n1"},
      {"class C extends B {} class K { int of(A a) { return 1; } int of(B b) { return 2; } } p(new K().of(new C()));",
       "2"},
      {"var a = new AtomicInteger(v(2)); p(a.updateAndGet(x -> x * 3) + a.getAndSet(1) + a.decrementAndGet());", "12"},
  }));
  INFO(code);
  CHECK(outcomes(kMembers, code, "sc") == Ids{printed});
  CHECK(outcomes(kMembers, "new Thread(() -> zero = 0).start(); " + code, "sc") == Ids{printed});
}

TEST_CASE("threads start however they are spelt") {
  const std::string members =
      "static int n; static void add() { n++; } static class W extends Thread { public void run() { add(); } }"
      "static class R implements Runnable { public void run() { add(); } }";
  const std::string make = GENERATE(
      as<std::string>{}, "new Thread(() -> n++)", "new Thread(T::add, \"t\")", "new W()", "new Thread(new R())",
      "new Thread(new Runnable() { public void run() { add(); } })", "new Thread() { public void run() { add(); } }");
  const std::string run = GENERATE(
      as<std::string>{},
      "Thread[] all = new Thread[2]; for (int i = 0; i < all.length; i++) {{ all[i] = {}; all[i].start(); }}",
      "List<Thread> all = new ArrayList<>(); for (int i = 0; i < 2; i++) all.add({}); all.forEach(Thread::start);");
  CHECK(outcomes(members, fmt::format(fmt::runtime(run), make) +
                              "for (Thread t : all) t.join(); System.out.println(n);") == Ids{"1", "2"});
}

TEST_CASE("every kind of lock excludes, and is given back on the way out") {
  const std::string guarded =
      GENERATE(as<std::string>{}, "synchronized (T.class) { synchronized (T.class) { return ++n; } }",
               "lock.lock(); try { return ++n; } finally { lock.unlock(); }",
               "permit.acquire(); try { return ++n; } finally { permit.release(); }");
  const std::string members =
      "static int n; static final Lock lock = new ReentrantLock(); static final Semaphore permit = new Semaphore(1);"
      "static int add() { " +
      guarded + " }";
  for (const std::string& machine : input::preset_names()) {
    CHECK(outcomes(members, "Thread t = new Thread(T::add); t.start(); add(); t.join(); System.out.println(n);",
                   machine) == Ids{"2"});
  }
}

TEST_CASE("a thread that polls under a monitor does not starve the one that sets the flag") {
  const std::string members =
      "static boolean stop; static synchronized boolean get() { return stop; } static synchronized void set() { stop = "
      "true; }";
  for (const std::string& machine : input::preset_names()) {
    CHECK(outcomes(members, "new Thread(() -> { while (!get()) {} }).start(); set();", machine) == Ids{""});
    CHECK(outcomes(members, "new Thread(() -> { while (!get()) {} }).start(); get();", machine) == Ids{"STALE"});
  }
}

TEST_CASE("a loop may allocate for each attempt at a compare-and-set") {
  CHECK(outcomes(
            "record N(int n) {} static final AtomicReference<N> top = new AtomicReference<>(new N(0));"
            "static void add() { N old; do { old = top.get(); } while (!top.compareAndSet(old, new N(old.n() + 1))); }",
            "Thread t = new Thread(T::add); t.start(); add(); t.join(); System.out.println(top.get().n());") ==
        Ids{"2"});
}

TEST_CASE("a map that is filled before a flag is set is whole only if the flag is volatile") {
  const std::string main =
      R"(new Thread(() -> { if (ready) System.out.println(settings.get("a") + " " + settings.get("b")); }).start();
      settings.put("a", "1"); settings.put("b", "2"); ready = true;)";
  const std::string map = "static Map<String, String> settings = new HashMap<>();";
  CHECK(outcomes(map + "static volatile boolean ready;", main) == Ids{"", "1 2"});
  CHECK(outcomes(map + "static boolean ready;", main, "x86-tso") == Ids{"", "1 2", "1 null", "null 2", "null null"});
}

TEST_CASE("what a late static initialiser writes is not lost") {
  CHECK(outcomes(
            "static int made; T() { made++; } static class Holder { static final T ONE = new T(); }",
            "Thread t = new Thread(() -> { T one = Holder.ONE; }); t.start(); t.join(); System.out.println(made);") ==
        Ids{"1"});
}

TEST_CASE("a static initialiser that prints or shares a variable runs once, at the first use") {
  const std::string holder =
      R"(int n = 7; T() { System.out.println("made"); } static class H { static final T ONE = new T(); }
      static void use() { System.out.println("use"); assert H.ONE.n == 7; })";
  for (const std::string& machine : input::preset_names()) {
    CHECK(outcomes(holder, "new Thread(T::use).start(); use();", machine) == Ids{"use\nmade\nuse", "use\nuse\nmade"});
  }
  CHECK(outcomes("static int x; static class Late { static int copy = x; }",
                 "new Thread(() -> x = 5).start(); System.out.println(Late.copy + Late.copy);") == Ids{"0", "10"});
}

TEST_CASE("a thread that never ends well can be joined") {
  CHECK(outcomes("", "Thread t = new Thread(() -> { throw new Error(); }); t.start(); t.join();") == Ids{"ERROR"});
  CHECK(outcomes("", "Thread t = new Thread(() -> { while (true) {} }); t.start(); t.join();") == Ids{"STALE"});
}

TEST_CASE("a task can be handed from thread to thread") {
  const std::string members =
      R"(static volatile Runnable task; static void serve() { while (task == null) {} task.run(); }
      static class Server implements Runnable { public void run() { serve(); } })";
  const std::string server = GENERATE(as<std::string>{}, "() -> serve()", "new Server()");
  CHECK(outcomes(members, "new Thread(" + server + R"().start(); task = () -> System.out.println("done");)") ==
        Ids{"done"});
}

TEST_CASE("equal strings that were made apart are different monitors") {
  const auto count_under = [](const std::string& monitor) {
    return outcomes("static int n; static void add() { synchronized (" + monitor + ") { n++; } }",
                    "Thread t = new Thread(T::add); t.start(); add(); t.join(); System.out.println(n);");
  };
  CHECK(count_under(R"("lock")") == Ids{"2"});
  CHECK(count_under(R"(new String("lock"))") == Ids{"1", "2"});
}

TEST_CASE("threads that take turns in a loop have each line shown") {
  CHECK(outcomes(R"(static volatile int n; static void show(int k) { System.out.print(k); }
                    static void count(int odd) { for (int k; (k = n) < 6;) if (k % 2 == odd) { show(k); n++; } })",
                 "new Thread(() -> count(1)).start(); count(0);") == Ids{"012345"});
}

TEST_CASE("an uncaught exception comes with its cause and what was printed") {
  const auto source =
      program("static int[] a;", R"(new Thread(() -> { System.out.println("hello"); a[0] = 1; }).start();)");
  const cli::Reached error = explored(*source, "sc").outcomes.at(0);
  CHECK(cli::note_on(*source, error.id, error.outcome, *error.program) ==
        "Thread-0 at line 3: NullPointerException: a is null; printed so far: hello");
}

TEST_CASE("a plain class runs the calls that are named as its threads") {
  const auto source = input::read_java(
      {"P.java",
       "class P { int d; boolean f; void put(int v) { d = v; f = true; } int take() { return f ? d : -1; } }"},
      {.threads = {"put(42)", "take"}});
  CHECK(ids_of(explored(*source, "armv8")) == Ids{"take=-1 d=42 f=true", "take=0 d=42 f=true", "take=42 d=42 f=true"});
}

TEST_CASE("a thread that is no call of the class is refused") {
  const auto error_in = [](const std::string& call) {
    return error_of([&] { input::read_java({"P.java", "class P { void put(int v) {} }"}, {.threads = {call}}); });
  };
  CHECK(error_in("put") == "P.java: `put` takes (int v), not ()");
  CHECK(error_in("put(").starts_with("--thread 'put(': syntax error"));
  CHECK(error_in("// put").starts_with("--thread '// put': a thread is a call"));
}

TEST_CASE("a jcstress test's outcomes are matched by id, then pattern, then default") {
  const input::Text text{"J.java", R"(class J {
    @JCStressTest @Outcome(id = "1, 0", expect = FORBIDDEN) @Outcome(id = "0, .*", expect = ACCEPTABLE, desc = "Early")
    @Outcome(expect = ACCEPTABLE_INTERESTING) @State static class One { int x;
      @Actor void a() { x = 1; } @Actor void b(II_Result r) { r.r1 = x; r.r2 = x; } }
    @JCStressTest @State static class Two { @Actor void a(Z_Result r) {} } })"};
  CHECK_THROWS_AS(input::read_java(text), input::SeveralPrograms);
  const auto source = input::read_java(text, {.test = "One"});
  CHECK(source->remark_on("1, 0") == "FORBIDDEN");
  CHECK(source->remark_on("0, 1") == "ACCEPTABLE: Early");
  CHECK(source->remark_on("1, 1") == "ACCEPTABLE_INTERESTING");
  CHECK(source->expectations.size() == 1);
}

TEST_CASE("a jcstress result holds strings, boxes and classes as they print") {
  const auto source = input::read_java({"J.java", R"(@JCStressTest @State class J {
    @Actor void a(LLL_Result r) { r.r1 = "s"; r.r2 = 7; r.r3 = new Object().getClass(); } })"});
  CHECK(ids_of(explored(*source, "sc")) == Ids{"s, 7, class java.lang.Object"});
}

TEST_CASE("classes are found beside the file and through its imports") {
  const std::filesystem::path folder =
      std::filesystem::temp_directory_path() / fmt::format("fenceline-java-{}", getpid());
  std::filesystem::create_directories(folder / "app");
  std::filesystem::create_directories(folder / "lib");
  std::ofstream(folder / "lib/Box.java") << "package lib; public class Box { public int n = 4; }";
  std::ofstream(folder / "app/Twice.java")
      << "package app; import lib.*; class Twice { static int of() { return 2 * new Box().n; } }";
  std::ofstream(folder / "app/Main.java")
      << "package app; class Main { public static void main(String[] a) { System.out.println(Twice.of()); } }";
  CHECK(ids_of(explored(*input::load_source(folder / "app/Main.java"), "sc")) == Ids{"8"});
  std::filesystem::remove_all(folder);
}

TEST_CASE("fields lie where HotSpot puts them") {
  const auto offsets = [](const std::string& fields) {
    const auto source = program("static class C { " + fields + " }",
                                "C c = new C(); new Thread(() -> { c.a = 1; c.b = 1; c.c = 1; }).start();");
    std::string text;
    for (std::size_t i = 0; i < source->java()->fields.size(); ++i) {
      const jmm::Field& field = source->java()->fields[i];
      text += fmt::format("{}@{} ", field.name, source->java()->data.locations[i].address - field.object);
    }
    return text;
  };
  CHECK(offsets("byte a; long b; int c;") == "C.c@12 C.b@16 C.a@24 ");
  CHECK(offsets("int a; @Contended long b; @Contended long c;") == "C.a@12 C.b@144 C.c@280 ");
}

TEST_CASE("what fenceline does not run is refused by name, with its line") {
  const auto [code, part] = GENERATE(table<std::string, std::string>({
      {"IntStream.range(0, 2).forEach(i -> {});", "IntStream"},
      {R"(T.class.getDeclaredField("x");)", "getDeclaredField"},
      {"Executors.newFixedThreadPool(2);", "Executors"},
      {"new Object().hashCode();", "hashCode"},
      {"int n = 0; new Thread(() -> n++).start();", "`n` is a local that a lambda uses"},
      {"boolean stop = false; new Thread(() -> { while (!stop) {} }).start(); stop = true;",
       "`stop` is a local that a lambda"},
      {"volatile int n = 0;", "only a field can be volatile"},
      {"class C { final int n = 1; void f() { n = 2; } } new C().f();", "`n` is final"},
      {"try (var r = new T()) {}", "resources"},
      {"Object inner = new T().new Inner();", "`outer.new Inner()` is not"},
      {"record R(int a) { R {} }", "compact constructor"},
      {"switch (new Object()) { case T t -> {} }", "pattern in a `switch`"},
      {"int x = 1 +;", "syntax error"},
      {"int x = true;", "boolean is given where int is needed"},
      {"for (int i = 0; i < 100; i++) new Thread(() -> {}).start();", "64"},
      {"int x = " + std::string(1000, '(') + "1" + std::string(1000, ')') + ";", "limit"},
  }));
  const std::string error = error_of([&code = code] { program("", code); });
  INFO(error);
  CHECK(error.starts_with("T.java:3: "));
  CHECK(error.find(part) != std::string::npos);
}

TEST_CASE("the bundled Java examples show their points") {
  const auto [name, machine, ids] = GENERATE(table<std::string, std::string, Ids>({
      {"stop-flag", "x86-tso", {"STALE", "stopped"}},
      {"stop-flag-counting", "x86-tso", {"STALE", "* passes\nstopped"}},
      {"stop-flag-fixed", "armv8", {"stopped"}},
      {"ready-flag", "x86-tso", {"data = 0", "data = 42", "not ready"}},
      {"ready-flag-fixed", "armv8", {"data = 42", "not ready"}},
      {"guarded-square", "sc", {"i = -1", "i = 4", "i = 6", "i = 9"}},
      {"final-fields", "textbook", {"not yet", "x = 3, y = 0", "x = 3, y = 4"}},
      {"double-checked-locking", "x86-tso", {"0 and 80", "80 and 0", "80 and 80"}},
      {"double-checked-locking-fixed", "armv8", {"80 and 80"}},
      {"volatile-counter", "sc", {"count = 1", "count = 2"}},
      {"volatile-counter-fixed", "riscv", {"count = 2"}},
      {"dekker", "x86-tso", {"count = 1", "count = 2"}},
      {"dekker-fixed", "armv8", {"count = 2"}},
  }));
  const cli::Exploration found = explored(*input::load_source(name), machine, true);
  INFO(name);
  CHECK(ids_of(found) == ids);
  CHECK(found.limit.empty());
  const auto source = input::load_source(name);
  if (source->show) CHECK(std::ranges::any_of(found.outcomes, source->show->holds, &cli::Reached::outcome));
}

}  // namespace
}  // namespace fenceline::test
