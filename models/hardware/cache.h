#pragma once

#include <optional>
#include <vector>

#include "models/coherence/cache_array.h"
#include "models/hardware/interfaces.h"
#include "models/hardware/world.h"

namespace fenceline::hardware {

/// A private write-back cache that holds real values. Every change of state is a row of the protocol's table.
class Cache : public sc_core::sc_module, public CachePort, public SnoopPort {
 public:
  SC_HAS_PROCESS(Cache);
  Cache(const sc_core::sc_module_name& name, const World& world, CoreId core);

  sc_core::sc_port<BusPort> bus;
  sc_core::sc_port<QueuePort> queue;
  sc_core::sc_port<WatchPort> watcher;

  void reset(std::uint64_t seed);
  /// Puts a copy in the cache before the run starts.
  void preload(Line line, coherence::State state, const LineData& data);
  void evict(Line line);
  coherence::State state_of(Line line) const { return array_.state(array_.find(line)); }
  /// Of a line that the cache holds.
  isa::Value value_of(Word word) const { return values_[first_value(array_.find(word.line)) + word.slot]; }

  void request(const Access& access) override;
  bool hits_now(Word word, bool writes) override;
  void miss(const Access& access) override;
  void flush_queue() override { queue->apply_all(); }

  bool has_misses() const override { return !misses_.empty(); }
  const Access* next_miss() override;
  bool begin(Transaction& transaction) override;
  bool snoop(Transaction& transaction) override;
  void complete(const Transaction& transaction) override;

 private:
  using Frame = coherence::CacheArray::Frame;
  struct Lookup {
    Access access;
    Cycle due = 0;
  };

  void look_up_due();
  void look_up(const Access& access);
  bool try_hit(const Access& access, LoadSource source);
  bool try_stale_hit(const Access& access);
  void perform(const Access& access, Frame frame, LoadSource source);
  /// The oldest for that line, if any.
  const Access* miss_of(Line line) const;
  void drop_unwanted_misses();
  void perform_owed(const Access& access, Frame frame, const Transaction& transaction);
  void perform_waiting(const Transaction& transaction, Frame frame);
  Frame allocate(Line line, const LineData& data);
  void evict_frame(Frame frame);
  void write_back(Frame frame, bool is_eviction);
  void change_state(Frame frame, coherence::State to, coherence::Trigger trigger, bool has_new_values = false);

  /// As against an address trace, which has no values, squashes, stale copies or watched lines.
  bool runs_program() const { return !values_.empty(); }
  const coherence::Protocol& protocol() const { return world_.config->protocol; }
  std::size_t first_value(Frame frame) const { return std::size_t{frame} * world_.layout->slots; }
  std::span<isa::Value> data_of(Frame frame) { return {values_.data() + first_value(frame), world_.layout->slots}; }

  const World& world_;
  CoreId core_;
  Alarm alarm_;
  coherence::CacheArray array_;
  std::vector<isa::Value> values_;
  std::vector<Lookup> lookups_;  ///< oldest first
  std::vector<Access> misses_;   ///< oldest first; each stays until it has performed
  int outstanding_ = 0;
  /// A line that was evicted between a write's fetch and its update. The cache asks for no other until that write is
  /// done, or two writes to one set could evict each other's lines for ever.
  std::optional<Line> favoured_;
};

}  // namespace fenceline::hardware
