#pragma once

#include <boost/container/small_vector.hpp>
#include <span>
#include <systemc>

#include "models/hardware/event.h"
#include "models/hardware/layout.h"
#include "models/ordering/window.h"

// What the modules can ask of each other through their ports.
namespace fenceline::hardware {

using coherence::Line;
using LineData = boost::container::small_vector<isa::Value, 8>;

class Requester;

/// A read or a write on its way to the cache.
struct Access {
  Word word;
  bool writes = false;
  Requester* requester = nullptr;  ///< none for a prefetch
  std::uint64_t ticket = 0;        ///< the requester's own name for it
};

/// Whoever sends accesses to a cache.
class Requester {
 public:
  virtual ~Requester() = default;
  /// False once the access has been squashed, or can no longer succeed.
  virtual bool still_wants(const Access& access) = 0;
  /// The cache holds the line as the access needs it. This is the moment at which the access performs.
  virtual void perform(const Access& access, isa::Value& word, LoadSource source) = 0;

  enum class StaleUse : std::uint8_t { Refused, Once, Kept };
  /// Whether a load takes a copy whose invalidation arrived in that cycle.
  virtual StaleUse stale_use(const Access& /*access*/, Cycle /*arrived*/) { return StaleUse::Refused; }
};

/// A cache, from its core's side.
class CachePort : public virtual sc_core::sc_interface {
 public:
  virtual void request(const Access& access) = 0;
  /// The two halves of `request`, for a core that has sat out the lookup's latency itself and carries no values.
  virtual bool hits_now(Word word, bool writes) = 0;
  virtual void miss(const Access& access) = 0;
  /// Applies every queued invalidation, for a barrier.
  virtual void flush_queue() = 0;
};

/// A core, from its cache's side. Early loads and reservations go on watching a line after the cache has evicted it.
class WatchPort : public virtual sc_core::sc_interface {
 public:
  /// Another core asks for the line; returns whether this one watches it.
  virtual bool snoop(Line line, bool is_write) = 0;
};

/// A core, from its store buffer's side.
class WindowPort : public virtual sc_core::sc_interface {
 public:
  virtual const ordering::Window& window() const = 0;
  /// Performs the plain store at that position of the window.
  virtual void drain(int at, isa::Value& word) = 0;
};

/// A store buffer, from its core's side.
class BufferPort : public virtual sc_core::sc_interface {
 public:
  /// The window has changed; after a squash, stores that were not yet sent may be gone.
  virtual void update(bool was_squashed) = 0;
  /// The store that the load at that position takes its value from, if any.
  virtual const ordering::Entry* forward(int at) const = 0;
};

struct StaleCopy {
  Line line{};
  Cycle arrived = 0;
  Cycle due = 0;
  LineData data;
};

/// An invalidate queue, from its cache's side.
class QueuePort : public virtual sc_core::sc_interface {
 public:
  /// Keeps the old contents of a line that has just been invalidated, for a while or not at all.
  virtual void offer(Line line, std::span<const isa::Value> data) = 0;
  virtual const StaleCopy* find(Line line) const = 0;
  /// Applies the line's invalidation, if it is queued.
  virtual void apply(Line line) = 0;
  virtual void apply_all() = 0;
};

/// One use of the bus. The requester fills in the first part, and the snooping caches the rest.
struct Transaction {
  CoreId core = 0;
  Line line{};
  coherence::Trigger kind = coherence::Trigger::None;
  const coherence::Transition* row = nullptr;
  coherence::Trigger cause = coherence::Trigger::Read;
  std::uint32_t slot = 0;  ///< of the access that caused it
  bool is_shared = false;
  CoreId supplier = kMemory;
  LineData data;
};

/// The bus, from a cache's side.
class BusPort : public virtual sc_core::sc_interface {
 public:
  virtual void request(CoreId core) = 0;
  /// Whether a transaction for the line is under way; if so, the core's cache is asked again when that ends. Since
  /// others for the line wait, caches need no transient states.
  virtual bool must_wait(CoreId core, Line line) = 0;
  /// An eviction takes the bus for itself; a line that is flushed for a peer rides on the peer's transaction.
  virtual void write_back(Line line, std::span<const isa::Value> data, bool is_eviction) = 0;
};

/// A cache, from the bus's side.
class SnoopPort : public virtual sc_core::sc_interface {
 public:
  virtual bool has_misses() const = 0;
  /// The access for whose line this cache would ask if it won the bus now. With none, it is not asked again until it
  /// makes another request, or a line that it waits for arrives.
  virtual const Access* next_miss() = 0;
  /// It has the bus. Which transaction it needs is decided only now, as it may have lost its copy while it waited.
  /// Returns false if it needs none any more.
  virtual bool begin(Transaction& transaction) = 0;
  /// Returns whether it still has a copy.
  virtual bool snoop(Transaction& transaction) = 0;
  virtual void complete(const Transaction& transaction) = 0;
};

/// Cores that keep their own time, from the bus's side.
class RunAhead {
 public:
  virtual ~RunAhead() = default;
  /// Runs them up to, but not into, the cycle `horizon`. They stop after a cycle in which one misses, which is
  /// returned; else kNever.
  virtual Cycle run_until(Cycle horizon) = 0;
};

class MemoryPort : public virtual sc_core::sc_interface {
 public:
  virtual void read(Line line, LineData& data) const = 0;
  virtual void write(Line line, std::span<const isa::Value> data) = 0;
};

}  // namespace fenceline::hardware
