#pragma once

#include <exception>
#include <systemc>

#include "models/hardware/config.h"
#include "models/hardware/event.h"
#include "models/hardware/layout.h"
#include "models/hardware/pacer.h"

namespace fenceline::coherence {
class Sharers;
class Statistics;
}  // namespace fenceline::coherence

namespace fenceline::hardware {

/// What all modules share during one run. A cycle is one tick of the kernel's time, which never goes back, so each run
/// counts from its own start.
struct World {
  const Config* config = nullptr;
  const Layout* layout = nullptr;
  Pacer* pacer = nullptr;
  Listener* listener = nullptr;
  coherence::Statistics* statistics = nullptr;  ///< if anybody counts
  coherence::Sharers* sharers = nullptr;        ///< if only a cache that holds a line needs to see its transactions
  const sc_core::sc_time* kernel_time = &sc_core::sc_time_stamp();
  Cycle start = 0;
  mutable Cycle ahead = 0;             ///< how far the running process has gone past the kernel's time
  mutable std::exception_ptr failure;  ///< what stopped the bus; thrown through the kernel, it would stop that for good

  Cycle now() const { return kernel_time->value() - start + ahead; }

  /// Takes a function that makes the event, so that nothing is made when nobody listens.
  template <class Make>
  void emit(CoreId core, Make make) const {
    if (listener != nullptr) [[unlikely]]
      tell(core, make);
  }
  template <class Make>
  [[gnu::noinline]] void tell(CoreId core, Make make) const {
    Event event = make();
    event.cycle = now();
    event.core = core;
    listener->on(event);
  }
};

/// Wakes a process at the earliest cycle that has been asked for.
class Alarm {
 public:
  explicit Alarm(const World& world) : world_(world) {}

  void set(Cycle cycle) {
    if (cycle >= due_) return;
    due_ = cycle;
    const Cycle now = world_.now();
    event_.notify(sc_core::sc_time::from_value(cycle > now ? cycle - now : 0));
  }
  /// The process calls this as it wakes.
  void rang() { due_ = kNever; }
  void cancel() {
    event_.cancel();
    rang();
  }
  const sc_core::sc_event& event() const { return event_; }

 private:
  const World& world_;
  sc_core::sc_event event_;
  Cycle due_ = kNever;
};

}  // namespace fenceline::hardware
