#pragma once

#include <boost/container/small_vector.hpp>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "models/isa/flow.h"
#include "models/isa/program.h"
#include "models/ordering/entry.h"
#include "models/ordering/laps.h"
#include "models/ordering/ordered_behind.h"
#include "models/ordering/rules.h"

namespace fenceline::ordering {

/// What stays the same while a thread runs. It must outlive the thread's windows.
struct Context {
  Context(const isa::Program& whole, int index, const Model& machine)
      : program(whole), thread(whole.threads[index]), flow(whole, index), model(machine) {}

  const isa::Program& program;
  const isa::Thread& thread;
  isa::Flow flow;
  Model model;
};

/// Whether the next instruction can be fetched.
enum class Front : std::uint8_t {
  Ready,
  NeedsGuess,    ///< a branch or select whose condition is not known: fetch it with No or Yes, or wait
  NeedsPromise,  ///< a conditional store: fetch it with what it will do, or with Open to find out when it performs
  WindowFull,
  BufferFull,
  OutOfEntries,  ///< full by this program's own limit rather than by the machine's
  Idle,          ///< the last pass of a loop changed nothing, so there is no use in another until it retires
  End,           ///< of the thread, or an error
};

/// Something that was done on a guess and has been taken back.
struct Correction {
  enum class Cause : std::uint8_t { Guess, Address, Overwritten, BrokenPromise };
  enum class Effect : std::uint8_t { None, LoadRedone, LaterDiscarded };

  Cause cause = Cause::Guess;
  Effect effect = Effect::None;
  std::uint64_t id = 0;
  isa::Pc pc = 0;
  bool deepest = false;
};

inline void append_value(std::vector<std::uint32_t>& key, isa::Value value) {
  key.push_back(static_cast<std::uint32_t>(value));
  key.push_back(static_cast<std::uint32_t>(value >> 32));
}

/// A thread's instructions in flight, from fetch until they have retired and, for stores, left the store buffer.
///
/// The state is the registers as of the last retired instruction, plus what is known of each entry. After each access
/// the instructions in flight are evaluated afresh from those registers. That one pass hands on values, checks guesses
/// and retires, and it leaves a state that is small, plain to copy, and equal for threads in equal situations.
class Window {
 public:
  void reset(const Context& context);

  // Fetching (front.cpp, decoder.cpp)

  Front front() const;
  bool has_fetched_all() const { return ahead_.front.pc == context_->thread.code.size(); }
  /// Fetches the next instruction. A guess marked `deepest` says so in its Correction, should it prove wrong, and
  /// in `retired_missed_guess` once it is certain that the thread came that way.
  void fetch(Choice choice = Choice::Open, bool deepest = false);
  isa::Pc next_pc() const { return ahead_.front.pc; }
  std::uint64_t next_id() const { return ahead_.front.id; }
  /// How many instructions have retired.
  std::uint64_t retired() const { return retired_.id; }
  int guessed_repeats() const { return ahead_.laps.guessed_repeats(); }

  // Ordering (window.cpp)

  /// Buffered stores and the fences between them, then what has not retired.
  std::span<const Entry> entries() const { return {entries_.data(), size_}; }
  Mask pending() const { return sets_.pending; }
  /// The pending stores that are neither atomic nor conditional.
  Mask plain_stores() const { return sets_.plain_stores; }
  bool is_buffered(int at) const { return at < buffered_; }
  /// The Store of the read-modify-write whose Load is at `at`.
  int write_half(int at) const { return entries_[at + 1].kind == Entry::Kind::Store ? at + 1 : at + 2; }

  /// What the access at `at` waits for, if anything. With `whole`, it is the Load of a read-modify-write that is to
  /// perform in one step.
  std::optional<Reason> wait_of(int at, bool whole = false) const;
  /// What any load, or any store, that is fetched from now on will wait for.
  std::optional<Reason> wait_of_next(Entry::Kind kind) const;
  /// The store of this thread that the load at `at` takes its value from; null if it reads memory.
  const Entry* forwarding_store(int at) const;
  /// Whether an earlier store may yet turn out to have this load's address.
  bool passes_unknown_store(int at) const;
  /// Whether no barrier keeps this load from a copy whose invalidation is queued.
  bool may_read_stale(int at) const;
  /// Whether the store-conditional at `at` still has its reservation.
  bool holds_reservation(int at) const;
  /// Whether a store that was promised to succeed no longer can.
  bool breaks_promise() const;

  // Performing (window.cpp). Call `settle` after each of these, and after `snoop`.

  void perform_load(int at, isa::Value value, bool is_stale = false);
  /// Returns what is written: nothing, if the store is conditional and fails.
  std::optional<isa::Value> perform_store(int at);
  /// Both halves of the read-modify-write whose Load is at `at`.
  std::optional<isa::Value> perform_atomic(int at, isa::Value old);
  /// Hands on what has been performed, takes back what rested on a wrong guess, and retires what it can. A quick
  /// one skips what cannot have changed, at the price that a loop may be found idle a pass later.
  std::vector<Correction> settle(bool is_quick = false);

  /// Counts the calls of `settle`. Between two of them, what an entry waits for stays the same.
  std::uint32_t settlings() const { return settlings_; }
  /// The locations at which another core's store would spoil an early load or a reservation.
  boost::container::small_vector<isa::LocationId, 4> watched() const;
  /// Another core is writing this location.
  void snoop(isa::LocationId location);

  /// Whether a barrier that empties the invalidate queue has completed since the last call.
  bool take_queue_flush() { return std::exchange(flushes_queue_, false); }
  /// Whether the last `settle` found a load that ran ahead of an idle pass; it could have done so without the pass.
  bool ran_past_idle_pass() const { return ran_past_idle_pass_; }

  bool retired_missed_guess() const { return retired_missed_guess_; }

  // Results (window.cpp)

  /// How the thread has ended, once nothing is in flight: Stale if it loops for ever without an access.
  std::optional<isa::Ending> ending() const;
  isa::Pc retired_pc() const { return retired_.pc; }
  isa::Value register_value(isa::Register reg) const { return registers_[reg]; }
  /// Appends all that the thread's future depends on, and nothing else.
  void append_key(std::vector<std::uint32_t>& key) const;
  std::size_t heap_bytes() const {
    return entries_.size() * sizeof(Entry) + ahead_.slots.size() * (sizeof(Slot) + sizeof(isa::Value));
  }

 private:
  /// A register as the next instruction to be fetched sees it.
  struct Slot {
    isa::Value value = 0;  ///< while it is not known, the id of the instruction that wrote it
    Mask needs = 0;        ///< the entries without which it cannot be computed
    Mask depends = 0;      ///< those and the false dependencies
    bool known = true;
  };
  struct Position {
    isa::Pc pc = 0;
    std::uint64_t id = 0;
  };
  /// Of the entries.
  struct Sets {
    Mask pending = 0;
    Mask unsettled = 0;
    Mask plain_stores = 0;
    Mask performed_loads = 0;
  };
  /// The thread as the next instruction to be fetched finds it.
  struct Ahead {
    Position front;
    boost::container::small_vector<Slot, 12> slots;
    Laps laps;
    isa::Pc lap_start = 0;  ///< passes are compared here too, since the loop's head may have retired
    Laps::Arrival counts;
    std::uint32_t retired_accesses = 0;
    Laps::Pass last_pass;  ///< the one that ends at the front, if any does
  };
  class Decoder;

  Slot read(const isa::Operand& operand) const {
    return operand.is_register() ? ahead_.slots[operand.reg] : Slot{operand.constant};
  }
  const isa::Instruction& instruction_at(isa::Pc pc) const { return context_->thread.code[pc]; }
  std::optional<Reason> first_wait(int before, const Entry& later, Mask ignored) const;
  bool is_watched(int at) const;
  bool is_barrier_for_queue(const Entry& entry) const;
  bool is_bad_address(const isa::Instruction& instruction) const;

  const Context* context_ = nullptr;
  Position retired_;
  boost::container::small_vector<isa::Value, 12> registers_;
  isa::LocationId reservation_ = isa::kNoLocation;  ///< of the last retired load-linked, unless it is lost
  boost::container::small_vector<Entry, 8> entries_;
  std::size_t size_ = 0;  ///< of `entries_`; while settling, of the part that is already renewed
  int buffered_ = 0;
  bool flushes_queue_ = false;
  bool only_drained_ = false;  ///< all that has happened since the last `settle` is that a buffered store performed
  std::uint32_t settlings_ = 0;
  bool ran_past_idle_pass_ = false;
  bool retired_missed_guess_ = false;

  // These follow from the above.
  Sets sets_;
  Ahead ahead_;
};

}  // namespace fenceline::ordering
