#pragma once

#include <functional>
#include <map>
#include <optional>
#include <stdexcept>
#include <vector>

#include "models/jmm/check/pages.h"
#include "models/jmm/check/threads.h"

namespace fenceline::jmm::check {

/// A set of threads and synchronization variables, as bits. Thread t is bit t.
using Agents = std::uint64_t;
constexpr Agents agent_of(int thread) { return Agents{1} << thread; }

/// A past action that still matters. Happens-before is kept as who knows of each, which unlike a vector clock takes
/// finitely many values, so that a loop comes back to the same state.
struct Fact {
  enum class Kind : std::uint8_t {
    Access,   ///< one that a later access may race with
    Write,    ///< one that a later read may see
    Promise,  ///< a read that saw a value which has yet to be written
    Breach,   ///< a read that was let off the rules
  };

  Kind kind = Kind::Access;
  LocationId location = 0;
  Value value = 0;    ///< for an Access, which one it is
  Agents known = 0;   ///< those whose next action it happens before
  Agents hidden = 0;  ///< those who know of a write that this one happens before

  auto operator<=>(const Fact&) const = default;
};

using NodeId = std::uint32_t;

struct State {
  NodeId node = 0;  ///< the search's name for it, or for the state that it is being made from
  std::vector<PointId> threads;
  Memory memory;                     ///< the last value written in order; a relaxed machine's plain writes are facts
  std::vector<LocationId> reserved;  ///< by thread, for store-conditional
  std::vector<Fact> facts;

  int count(Fact::Kind kind) const;
};

/// The program has more threads and synchronization variables than Agents has bits.
struct TooManyAgents : std::exception {};

/// Runs synchronization actions in one total order, and keeps happens-before. What a plain access does is left open.
class Machine {
 public:
  using Emit = std::function<void(const Action&, State&&)>;

  explicit Machine(Threads& threads) : threads_(threads) {}
  virtual ~Machine() = default;

  const Threads& threads() const { return threads_; }
  const Pages& pages() const { return pages_; }
  virtual State initial();
  /// Gives every step from this state, less those of one thread if it is named.
  void expand(const State& state, std::optional<int> except, const Emit& emit);
  /// Gives the steps of one thread that lose nothing by going first, and returns that thread; else gives none.
  std::optional<int> expand_alone(const State& state, const Emit& emit);
  /// What a read could see if every thread's end happened before it.
  virtual std::vector<Value> final_values(const State& state, LocationId location) const;

 protected:
  /// Whether no other thread can affect this step, or be affected by its going first.
  virtual bool commutes(const State& state, const Action& next) const;
  /// Gives every way in which a thread can take its next step.
  virtual void step(const State& state, const Action& next, const Emit& emit);
  /// Applies an action to memory and facts, after it has acquired and before it releases.
  virtual void perform(State& state, const Action& action);
  /// Drops the facts that cannot matter any more. False if the state leads to no execution.
  virtual bool forget(State& state) const = 0;

  Value last_written(const State& state, LocationId location) const { return pages_.read(state.memory, location); }
  void take(State state, const Action& action, Value result, const Emit& emit);
  /// The threads that may yet use a location so.
  Agents yet_to(const State& state, Use use, LocationId location) const;

  /// Whoever reads the final values.
  static constexpr Agents kObserver = Agents{1} << 63;

  Threads& threads_;

 private:
  enum class Role : std::uint8_t { Variable, ReleaseFence, AcquireFence };

  bool must_wait(const Action& next, const State& state) const;
  Agents agent(Role role, std::uint32_t index);
  void acquire(State& state, const Action& action);
  void release(State& state, const Action& action);
  void normalise(State& state) const;

  std::map<std::pair<Role, std::uint32_t>, Agents> agents_;
  Pages pages_;
};

}  // namespace fenceline::jmm::check
