// The part of java.util and java.util.concurrent that fenceline runs; see lang.java. An interface with bodies is code
// that several classes share, and it names their fields.

interface Atomic<T> {
  T get() { return value; }
  T getPlain() { return Access.get(value); }
  T getOpaque() { return Access.getOpaque(value); }
  T getAcquire() { return Access.getAcquire(value); }
  void set(T next) { value = next; }
  void setPlain(T next) { Access.set(value, next); }
  void setOpaque(T next) { Access.setOpaque(value, next); }
  void setRelease(T next) { Access.setRelease(value, next); }
  void lazySet(T next) { Access.setRelease(value, next); }
  T getAndSet(T next) { return Access.getAndSet(value, next); }
  boolean compareAndSet(T old, T next) { return Access.compareAndSet(value, old, next); }
  boolean weakCompareAndSet(T old, T next) { return Access.compareAndSetPlain(value, old, next); }
  boolean weakCompareAndSetPlain(T old, T next) { return Access.compareAndSetPlain(value, old, next); }
  boolean weakCompareAndSetAcquire(T old, T next) { return Access.compareAndSetAcquire(value, old, next); }
  boolean weakCompareAndSetRelease(T old, T next) { return Access.compareAndSetRelease(value, old, next); }
  boolean weakCompareAndSetVolatile(T old, T next) { return Access.compareAndSet(value, old, next); }
  T compareAndExchange(T old, T next) { return Access.compareAndExchange(value, old, next); }
  T compareAndExchangeAcquire(T old, T next) { return Access.compareAndExchangeAcquire(value, old, next); }
  T compareAndExchangeRelease(T old, T next) { return Access.compareAndExchangeRelease(value, old, next); }
  T getAndUpdate(UnaryOperator<T> update) {
    for (;;) { T old = value; if (compareAndSet(old, update.apply(old))) return old; }
  }
  T updateAndGet(UnaryOperator<T> update) {
    for (;;) { T old = value, next = update.apply(old); if (compareAndSet(old, next)) return next; }
  }
  T getAndAccumulate(T given, BinaryOperator<T> update) {
    for (;;) { T old = value; if (compareAndSet(old, update.apply(old, given))) return old; }
  }
  T accumulateAndGet(T given, BinaryOperator<T> update) {
    for (;;) { T old = value, next = update.apply(old, given); if (compareAndSet(old, next)) return next; }
  }
}

interface AtomicNumber<T> extends Atomic<T> {
  T getAndAdd(T delta) { return Access.getAndAdd(value, delta); }
  T addAndGet(T delta) { return getAndAdd(delta) + delta; }
  T getAndIncrement() { return getAndAdd(1); }
  T getAndDecrement() { return getAndAdd(-1); }
  T incrementAndGet() { return addAndGet(1); }
  T decrementAndGet() { return addAndGet(-1); }
  int intValue() { return (int) value; }
  long longValue() { return value; }
}

class AtomicInteger implements AtomicNumber<int> {
  volatile int value;
  AtomicInteger() {}
  AtomicInteger(int first) { value = first; }
  String toString() { return "" + value; }
}

class AtomicLong implements AtomicNumber<long> {
  volatile long value;
  AtomicLong() {}
  AtomicLong(long first) { value = first; }
  String toString() { return "" + value; }
}

class AtomicBoolean implements Atomic<boolean> {
  volatile boolean value;
  AtomicBoolean() {}
  AtomicBoolean(boolean first) { value = first; }
  String toString() { return "" + value; }
}

class AtomicReference<V> implements Atomic<V> {
  volatile V value;
  AtomicReference() {}
  AtomicReference(V first) { value = first; }
  String toString() { return "" + value; }
}

interface AtomicArray<T> {
  int length() { return array.length; }
  T get(int i) { return Access.getVolatile(array[i]); }
  void set(int i, T next) { Access.setVolatile(array[i], next); }
  void lazySet(int i, T next) { Access.setRelease(array[i], next); }
  T getAndSet(int i, T next) { return Access.getAndSet(array[i], next); }
  boolean compareAndSet(int i, T old, T next) { return Access.compareAndSet(array[i], old, next); }
  T getAndAdd(int i, T delta) { return Access.getAndAdd(array[i], delta); }
  T addAndGet(int i, T delta) { return getAndAdd(i, delta) + delta; }
  T getAndIncrement(int i) { return getAndAdd(i, 1); }
  T incrementAndGet(int i) { return addAndGet(i, 1); }
}

class AtomicIntegerArray implements AtomicArray<int> {
  private final int[] array;
  AtomicIntegerArray(int length) { array = new int[length]; }
}

class AtomicLongArray implements AtomicArray<long> {
  private final long[] array;
  AtomicLongArray(int length) { array = new long[length]; }
}

interface Lock {
  void lock();
  void lockInterruptibly();
  boolean tryLock();
  boolean tryLock(long time, TimeUnit unit);
  Condition newCondition();
  void unlock();
}

class ReentrantLock implements Lock {
  private int owner;
  private int reentries;
  ReentrantLock() {}
  ReentrantLock(boolean fair) {}
  boolean isHeldByCurrentThread() { return Access.$peek(owner) == Vm.threadId(); }
  int getHoldCount() { return isHeldByCurrentThread() ? Access.$peek(reentries) + 1 : 0; }
  boolean isLocked() { return Access.getVolatile(owner) != 0; }
  void lock() { if (!reenter()) Access.$lock(owner, Vm.threadId()); }
  void lockInterruptibly() {
    if (!Vm.mayBeInterrupted()) { lock(); return; }
    Thread.$checkInterrupt();
    if (reenter()) return;
    while (Access.$poll(owner) != 0 || !Access.$pollLock(owner, 0, Vm.threadId())) Thread.$checkInterrupt();
  }
  boolean tryLock() { return reenter() || Access.$tryLock(owner, 0, Vm.threadId()); }
  boolean tryLock(long time, TimeUnit unit) { Thread.$checkInterrupt(); return tryLock(); }
  void unlock() {
    int count = $ownReentries();
    if (count == 0) Access.$unlock(owner, 0);
    else Access.$poke(reentries, count - 1);
  }
  Condition newCondition() { return new Condition(this); }
  private int $ownReentries() {
    if (!isHeldByCurrentThread()) throw new IllegalMonitorStateException();
    return Access.$written(reentries) ? Access.$peek(reentries) : 0;
  }
  private boolean reenter() {
    if (!isHeldByCurrentThread()) return false;
    Access.$poke(reentries, Access.$peek(reentries) + 1);
    return true;
  }
}

class Condition {
  private final ReentrantLock lock;
  Condition(ReentrantLock lock) { this.lock = lock; }
  void await() { await(false); }
  boolean await(long time, TimeUnit unit) { return await(true); }
  void signal() { lock.$ownReentries(); $wakeOne(); }
  void signalAll() { lock.$ownReentries(); $wakeAll(); }
  private boolean await(boolean timed) {
    int count = lock.$ownReentries();
    $enlist();
    if (count != 0) Access.$poke(lock.reentries, 0);
    Access.$unlock(lock.owner, 0);
    boolean woken = $park(timed);
    Access.$lock(lock.owner, Vm.threadId());
    if (count != 0) Access.$poke(lock.reentries, count);
    if (!woken) Thread.$checkInterrupt();
    return woken;
  }
}

class Semaphore {
  private volatile int permits;
  Semaphore(int first) { permits = first; }
  Semaphore(int first, boolean fair) { permits = first; }
  int availablePermits() { return permits; }
  void acquire() { acquire(1); }
  void acquire(int count) { $take(count, true); }
  void acquireUninterruptibly() { $take(1, false); }
  private void $take(int count, boolean interruptibly) {
    for (;;) {
      if (interruptibly) Thread.$checkInterrupt();
      int free = Access.$poll(permits);
      if (free >= count && Access.$pollSwap(permits, free, free - count)) return;
    }
  }
  boolean tryAcquire() { return tryAcquire(1); }
  boolean tryAcquire(long time, TimeUnit unit) { Thread.$checkInterrupt(); return tryAcquire(1); }
  boolean tryAcquire(int count) {
    for (;;) {
      int free = permits;
      if (free < count) return false;
      if (Access.compareAndSet(permits, free, free - count)) return true;
    }
  }
  void release() { release(1); }
  void release(int count) { Access.getAndAdd(permits, count); }
}

class CountDownLatch {
  private volatile int count;
  CountDownLatch(int first) { count = first; }
  long getCount() { return Math.max(count, 0); }
  void countDown() { Access.getAndAdd(count, -1); }
  void await() { do Thread.$checkInterrupt(); while (Access.$poll(count) > 0); }
  boolean await(long time, TimeUnit unit) { Thread.$checkInterrupt(); return count <= 0; }
}

enum TimeUnit {
  NANOSECONDS(0), MICROSECONDS(0), MILLISECONDS(1), SECONDS(1000), MINUTES(60000);
  private final long millis;
  TimeUnit(long millis) { this.millis = millis; }
  void sleep(long time) { Thread.sleep(time * millis); }
}

class Arrays {
  static void fill(int[] array, int value) { for (int i = 0; i < array.length; i++) array[i] = value; }
  static void fill(long[] array, long value) { for (int i = 0; i < array.length; i++) array[i] = value; }
  static void fill(boolean[] array, boolean value) { for (int i = 0; i < array.length; i++) array[i] = value; }
  static String toString(int[] array) {
    String text = "";
    for (int i = 0; i < array.length; i++) text += i == 0 ? "" + array[i] : ", " + array[i];
    return "[" + text + "]";
  }
}

interface List<E> {
  boolean add(E element);
  E get(int index);
  int size();
  boolean isEmpty();
  void forEach(Consumer<E> action);
  // An iterator's `next`. Nothing but `add` changes a list, so its size counts the changes.
  E $next(int index, int expected) {
    if (size() != expected) throw new ConcurrentModificationException();
    return get(index);
  }
}

// As in the real one, racing adds may lose an element, and a racing reader may find a null.
class ArrayList<E> implements List<E> {
  private final Object[] elements = new Object[16];
  private int size;
  ArrayList() {}
  ArrayList(int capacity) {}
  int size() { return size; }
  boolean isEmpty() { return size == 0; }
  boolean add(E element) {
    int end = size;
    if (end == elements.length) throw new Error("fenceline's ArrayList holds at most 16 elements");
    elements[end] = element;
    size = end + 1;
    return true;
  }
  E get(int index) {
    int end = size;
    if (index < 0 || index >= end) throw new IndexOutOfBoundsException("Index " + index + " out of bounds for length " + end);
    return (E) elements[index];
  }
  void forEach(Consumer<E> action) { for (E element : this) action.accept(element); }
  String toString() {
    String text = "";
    for (int i = 0; i < size; i++) text += (i == 0 ? "" : ", ") + get(i);
    return "[" + text + "]";
  }
}

interface Map<K, V> {
  V get(Object key);
  V getOrDefault(Object key, V otherwise);
  V put(K key, V value);
  boolean containsKey(Object key);
  int size();
  boolean isEmpty();
}

// Plain arrays, searched in order. As in the real one, a racing reader may miss a key, or find it without its value.
// The array of keys itself stands for the key null.
class HashMap<K, V> implements Map<K, V> {
  private final Object[] keys = new Object[8];
  private final Object[] values = new Object[8];
  private int size;
  HashMap() {}
  HashMap(int capacity) {}
  int size() { return size; }
  boolean isEmpty() { return size == 0; }
  V get(Object key) { return getOrDefault(key, null); }
  V getOrDefault(Object key, V otherwise) {
    Object[] all = keys;
    for (int i = 0; i < all.length && Access.$written(all[i]); i++) {
      Object found = all[i];
      if (found == null) break;
      if (key == null ? found == all : key.equals(found)) return (V) values[i];
    }
    return otherwise;
  }
  boolean containsKey(Object key) { return getOrDefault(key, (V) keys) != keys; }
  V put(K key, V value) {
    for (int i = 0; i < keys.length; i++) {
      Object found = keys[i];
      if (found == null) {
        if (key == null) keys[i] = keys;
        else keys[i] = key;
        values[i] = value;
        size++;
        return null;
      }
      if (key == null ? found == keys : key.equals(found)) {
        V old = (V) values[i];
        values[i] = value;
        return old;
      }
    }
    throw new Error("fenceline's HashMap holds at most 8 keys");
  }
}
