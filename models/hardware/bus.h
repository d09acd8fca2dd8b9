#pragma once

#include <array>
#include <boost/intrusive/list.hpp>
#include <deque>
#include <optional>
#include <vector>

#include "models/coherence/line_map.h"
#include "models/hardware/interfaces.h"
#include "models/hardware/world.h"

namespace fenceline::hardware {

/// A split-transaction snooping bus. Requests take turns, round robin; every cache sees one at the same moment, as it
/// ends; its data follows later, while other requests go by.
class Bus : public sc_core::sc_module, public BusPort {
 public:
  SC_HAS_PROCESS(Bus);
  Bus(const sc_core::sc_module_name& name, const World& world);

  sc_core::sc_port<SnoopPort, 0> caches;
  sc_core::sc_port<MemoryPort> memory;

  /// Only the first `cores` caches take part, or those that World::sharers names.
  void reset(int cores, RunAhead* runners = nullptr);

  void request(CoreId core) override;
  bool must_wait(CoreId core, Line line) override;
  void write_back(Line line, std::span<const isa::Value> data, bool is_eviction) override;

 private:
  struct Transfer : Transaction,
                    boost::intrusive::list_base_hook<boost::intrusive::link_mode<boost::intrusive::normal_link>> {
    Cycle due = 0;
    std::uint64_t waiters = 0;  ///< caches, as bits
  };
  using Transfers = boost::intrusive::list<Transfer, boost::intrusive::constant_time_size<false>>;
  static constexpr int kBusyBits = 11;

  void end_of_elaboration() override;
  void step();
  /// Does what is due in this cycle, and returns when the bus is needed next.
  Cycle serve(Cycle now);
  void deliver(Transfer& transfer);
  void broadcast(Cycle now);
  void send(Transfer& transfer, Cycle now);
  std::uint16_t& maybe_busy(Line line) { return maybe_busy_[coherence::spread(line) >> (64 - kBusyBits)]; }
  void arbitrate(Cycle now);
  Cycle next_step(Cycle now) const;

  const World& world_;
  Alarm alarm_;
  std::vector<SnoopPort*> caches_;  ///< what `caches` is bound to, without the port's checks
  RunAhead* runners_ = nullptr;
  bool is_stepping_ = false;
  std::uint64_t members_ = 0;  ///< caches, as bits
  std::uint64_t waiting_ = 0;  ///< caches, as bits, that have a miss and may want the bus
  std::uint64_t blocked_ = 0;  ///< those of them that can ask for nothing until a line arrives
  CoreId winner_ = 0;          ///< the cache that has the bus, or had it last
  std::optional<Line> line_;   ///< what it asks for, while it has the bus
  Cycle free_at_ = 0;
  std::deque<Transfer> store_;  ///< used again and again, since making one costs as much as a snoop
  Transfers spare_;
  Transfers transfers_;                                     ///< the next to end is first
  std::array<std::uint16_t, 1 << kBusyBits> maybe_busy_{};  ///< how many of them there are, by a hash of their lines
};

}  // namespace fenceline::hardware
