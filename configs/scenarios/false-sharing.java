/**
 * Two threads make a million increments between them, each of a counter of its own. The counters share a cache line,
 * so each write takes the line from the other core. Compare the cycles and the invalidations to those of
 * false-sharing-fixed.
 */
class FalseSharing {
  static class Counters {
    volatile long left;
    volatile long right;
  }

  public static void main(String[] args) throws InterruptedException {
    Counters counters = new Counters();
    Thread other = new Thread(() -> {
      for (int i = 0; i < 500_000; i++) counters.right++;
    });
    other.start();
    for (int i = 0; i < 500_000; i++) counters.left++;
    other.join();
    System.out.println(counters.left + counters.right);
  }
}
