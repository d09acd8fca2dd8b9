// The part of java.lang that fenceline runs. It is translated like the user's own code, and a `native` method is built
// in (sim/input/java/natives.cpp). `Access.m(variable, ...)` is VarHandle's method m on that variable.

// A method whose name starts with $ is the library's own, and cannot clash with a subclass's.
class Object {
  // These two fill the header.
  private long monitor;
  // The wait set: a bit for each thread, and bit 0 while a `notify` is on offer to whichever of them takes it.
  private volatile int waiters;
  boolean equals(Object other) { return Vm.same(this, other); }
  String toString() { return Vm.plainText(this); }
  native Class<?> getClass();

  void wait() { wait(0); }
  void wait(long millis) {
    $requireMonitor();
    $enlist();
    Access.$unlock(monitor, 0);
    boolean woken = $park(millis != 0);
    Access.$lock(monitor, 1);
    if (!woken) Thread.$checkInterrupt();
  }
  void notify() { $requireMonitor(); $wakeOne(); }
  void notifyAll() { $requireMonitor(); $wakeAll(); }

  private void $requireMonitor() {
    if (!Thread.holdsLock(this)) throw new IllegalMonitorStateException("current thread is not owner");
  }
  private void $enlist() {
    if (Vm.threadId() > 31) throw new Error("fenceline lets only the first 31 threads wait");
    Thread.$checkInterrupt();
    Access.getAndAdd(waiters, 1 << Vm.threadId());
  }
  // False if the thread leaves the wait set by itself: its time has run out, or it is interrupted.
  private boolean $park(boolean timed) {
    int own = 1 << Vm.threadId();
    for (;;) {
      int all = Access.$poll(waiters);
      if ((all & own) == 0) return true;
      boolean offered = (all & 1) != 0;
      if ((offered || timed || Thread.$isInterrupted()) && Access.compareAndSet(waiters, all, all & ~(own | 1))) return offered;
    }
  }
  private void $wakeOne() {
    int all = waiters;
    if (all == 0) return;
    if (all == (all & -all) || Access.getAndAdd(waiters, 1) == 0) $wakeAll();
    else while ((Access.$poll(waiters) & 1) != 0) {}
  }
  private void $wakeAll() { waiters = 0; }
}

class Vm {
  private static int running;  // threads that are no daemons and have not ended
  static native boolean inDaemon();
  static native boolean same(Object a, Object b);
  static native String plainText(Object value);
  static native int threadId();
  static native boolean mayBeInterrupted();
  static native int nextThreadNumber();
  static native void pause(long cycles);
}

class Class<T> {
  private int initializer;
  private volatile boolean initialized;
  private boolean $beginInitializing() {
    if (initialized) return false;
    Access.$lock(initializer, 1);
    if (!initialized) return true;
    Access.$unlock(initializer, 0);
    return false;
  }
  private void $endInitializing() { initialized = true; Access.$unlock(initializer, 0); }
  native String getSimpleName();
  native String className();
  String getName() { return className(); }
}

class String {
  static native String valueOf(Object value);
  static native String format(String pattern, Object... values);
  native int length();
  native String intern();
  boolean isEmpty() { return length() == 0; }
}

class StringBuilder {
  private String text = "";
  StringBuilder() {}
  StringBuilder(int capacity) {}
  StringBuilder(String first) { text = first; }
  StringBuilder append(Object value) { text = text + value; return this; }
  StringBuilder append(char value) { text = text + value; return this; }
  StringBuilder append(long value) { text = text + value; return this; }
  String toString() { return text; }
}

class Enum {
  private final int ordinal;
  private final String name;
  int ordinal() { return ordinal; }
  String name() { return name; }
}

class System {
  static final PrintStream out = new PrintStream();
  static final PrintStream err = new PrintStream();
  static native void exit(int status);
  static native long nanoTime();
  static native long currentTimeMillis();
}

class PrintStream {
  private static int lines;
  native void print(Object value);
  native void println();
  native void println(Object value);
  native void printf(String pattern, Object... values);
  native void format(String pattern, Object... values);
  void flush() {}
}

class Math {
  static int min(int a, int b) { return a < b ? a : b; }
  static long min(long a, long b) { return a < b ? a : b; }
  static int max(int a, int b) { return a > b ? a : b; }
  static long max(long a, long b) { return a > b ? a : b; }
  static double min(double a, double b) { return a != a || a < b ? a : b; }
  static double max(double a, double b) { return a != a || a > b ? a : b; }
  static int floorDiv(int a, int b) { return a % b != 0 && (a ^ b) < 0 ? a / b - 1 : a / b; }
  static int floorMod(int a, int b) { return a - floorDiv(a, b) * b; }
  static int abs(int a) { return a < 0 ? -a : a; }
  static long abs(long a) { return a < 0 ? -a : a; }
  static double abs(double a) { return a <= 0 ? 0 - a : a; }
}

class Objects {
  static <T> T requireNonNull(T value) { if (value == null) throw new NullPointerException(); return value; }
  static boolean equals(Object a, Object b) { return a == b || a != null && a.equals(b); }
}

class Number {}

class Void {}

class Boolean {
  static final Boolean TRUE = true, FALSE = false;
  static Boolean valueOf(boolean value) { return value; }
  boolean booleanValue() { return this; }
}

class Character {
  static final char MIN_VALUE = 0, MAX_VALUE = 0xffff;
  static Character valueOf(char value) { return value; }
  char charValue() { return this; }
}

class Byte extends Number {
  static final byte MIN_VALUE = -128, MAX_VALUE = 127;
  static Byte valueOf(byte value) { return value; }
  byte byteValue() { return this; }
  int intValue() { return this; }
}

class Short extends Number {
  static final short MIN_VALUE = -32768, MAX_VALUE = 32767;
  static Short valueOf(short value) { return value; }
  short shortValue() { return this; }
  int intValue() { return this; }
}

class Integer extends Number {
  static final int MIN_VALUE = 0x80000000, MAX_VALUE = 0x7fffffff;
  static Integer valueOf(int value) { return value; }
  static String toString(int value) { return "" + value; }
  static int compare(int a, int b) { return a < b ? -1 : a == b ? 0 : 1; }
  static String toHexString(int value) { return String.format("%x", value); }
  static int sum(int a, int b) { return a + b; }
  static int max(int a, int b) { return Math.max(a, b); }
  int intValue() { return this; }
  long longValue() { return this; }
}

class Long extends Number {
  static final long MIN_VALUE = 0x8000000000000000L, MAX_VALUE = 0x7fffffffffffffffL;
  private final long value;
  static Long valueOf(long value) { return value; }
  static String toString(long value) { return "" + value; }
  static String toHexString(long value) { return String.format("%x", value); }
  static long sum(long a, long b) { return a + b; }
  int intValue() { return (int) value; }
  long longValue() { return value; }
  boolean equals(Object other) { return other instanceof Long that && that.value == value; }
}

class Float extends Number {
  private final float value;
  static Float valueOf(float value) { return value; }
  float floatValue() { return value; }
  boolean equals(Object other) { return other instanceof Float that && Double.same(that.value, value); }
}

class Double extends Number {
  static final double MAX_VALUE = 1.7976931348623157e308, NaN = 0.0 / 0.0;
  private final double value;
  static Double valueOf(double value) { return value; }
  static boolean isNaN(double value) { return value != value; }
  static boolean same(double a, double b) { return a == b ? 1 / a == 1 / b : a != a && b != b; }
  double doubleValue() { return value; }
  int intValue() { return (int) value; }
  boolean equals(Object other) { return other instanceof Double that && same(that.value, value); }
}

@Contended class Thread implements Runnable {
  static final int MIN_PRIORITY = 1, NORM_PRIORITY = 5, MAX_PRIORITY = 10;
  private final Runnable target;
  private String name;
  private int started;
  private int ended;
  private volatile boolean interrupted;
  private boolean daemon = Vm.inDaemon();
  // Where `start` is called in several places: whether one call has come, and how many threads may yet make one.
  private int claimed;
  private int starters;

  Thread() { this((Runnable) null); }
  Thread(Runnable target) { this(target, "Thread-" + Vm.nextThreadNumber()); }
  Thread(String name) { this(null, name); }
  Thread(Runnable target, String name) { this.target = target; this.name = name; }

  void run() { if (target != null) target.run(); }
  native void start();
  private native void $join();
  void join() {
    if (Vm.mayBeInterrupted() && isAlive()) while (Access.$poll(ended) == 0) $checkInterrupt();
    $join();
  }
  // Whether the time runs out first is a matter of timing, so it may go either way.
  void join(long millis) {
    if (millis == 0) { join(); return; }
    Vm.pause(millis * 100);
    if (isAlive()) $checkInterrupt();
  }
  native boolean isAlive();
  static native Thread currentThread();
  static native boolean holdsLock(Object monitor);
  String getName() { return name; }
  void setName(String name) { this.name = name; }

  private native boolean $mayHaveStarted();
  void setDaemon(boolean on) {
    if (!$mayHaveStarted()) daemon = on;
    else if (isAlive()) throw new IllegalThreadStateException();
  }
  void setPriority(int priority) {}
  static Thread startVirtualThread(Runnable target) {
    Thread made = new Thread(target, "");
    made.daemon = true;
    made.start();
    return made;
  }

  static void onSpinWait() { Vm.pause(10); }
  static void yield() { Vm.pause(50); }
  static void sleep(long millis) {
    Vm.pause(millis * 100);
    if (interrupted()) throw new InterruptedException("sleep interrupted");
  }

  static void sleep(long millis, int nanos) { sleep(millis); }

  void interrupt() { interrupted = true; }
  boolean isInterrupted() { return interrupted; }
  static boolean interrupted() {
    Thread self = currentThread();
    return Access.$written(self.interrupted) && Access.getAndSet(self.interrupted, false);
  }
  // For a thread that waits. These cost no step in one that nothing interrupts.
  private static boolean $isInterrupted() { return Vm.mayBeInterrupted() && Access.$poll(currentThread().interrupted); }
  private static void $checkInterrupt() { if ($isInterrupted() && interrupted()) throw new InterruptedException(); }
}

interface Runnable { void run(); }

interface Serializable {}

interface Cloneable {}

interface Supplier<T> { T get(); }

interface Consumer<T> { void accept(T value); }

interface Function<T, R> { R apply(T value); }

interface UnaryOperator<T> { T apply(T value); }

interface BinaryOperator<T> { T apply(T a, T b); }

interface BiFunction<T, U, R> { R apply(T a, U b); }

interface Predicate<T> { boolean test(T value); }

interface Callable<T> { T call(); }

interface IntUnaryOperator { int applyAsInt(int value); }

interface LongSupplier { long getAsLong(); }

interface IntSupplier { int getAsInt(); }

interface IntConsumer { void accept(int value); }

interface BooleanSupplier { boolean getAsBoolean(); }

// A subclass here that declares no constructor has these too.
class Throwable {
  private final String message;
  Throwable() {}
  Throwable(String message) { this.message = message; }
  Throwable(Throwable cause) { message = cause == null ? null : cause.toString(); }
  Throwable(String message, Throwable cause) { this.message = message; }
  String getMessage() { return message; }
  String toString() {
    String text = getMessage();
    return text == null ? getClass().getName() : getClass().getName() + ": " + text;
  }
  void printStackTrace() {}
}

class Exception extends Throwable {}

class ReflectiveOperationException extends Exception {}

class Error extends Throwable {}

class AssertionError extends Error {}

class ExceptionInInitializerError extends Error {
  ExceptionInInitializerError() {}
  ExceptionInInitializerError(String message) { super(message); }
  ExceptionInInitializerError(Throwable cause) {}
}

class InterruptedException extends Exception {}

class RuntimeException extends Exception {}

class ArithmeticException extends RuntimeException {}

class ClassCastException extends RuntimeException {}

class ConcurrentModificationException extends RuntimeException {}

class IllegalArgumentException extends RuntimeException {}

class IllegalMonitorStateException extends RuntimeException {}

class IllegalStateException extends RuntimeException {}

class IllegalThreadStateException extends IllegalArgumentException {}

class IndexOutOfBoundsException extends RuntimeException {}

class ArrayIndexOutOfBoundsException extends IndexOutOfBoundsException {}

class NegativeArraySizeException extends RuntimeException {}

class NullPointerException extends RuntimeException {}

class UnsupportedOperationException extends RuntimeException {}

class MethodHandles {
  static Lookup lookup() { return new Lookup(); }
  static Lookup privateLookupIn(Class<?> target, Lookup caller) { return caller; }
  static native VarHandle arrayElementVarHandle(Class<?> array);
}

class Lookup {
  Lookup in(Class<?> target) { return this; }
  native VarHandle findVarHandle(Class<?> holder, String field, Class<?> type);
  native VarHandle findStaticVarHandle(Class<?> holder, String field, Class<?> type);
}

class VarHandle {
  static native void fullFence();
  static native void acquireFence();
  static native void releaseFence();
  static native void loadLoadFence();
  static native void storeStoreFence();
}

// The parent of jcstress's result classes.
@Contended class Result {}
