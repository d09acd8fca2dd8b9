#pragma once

#include <optional>
#include <span>
#include <vector>

#include "models/ordering/window.h"
#include "sim/explore/echoes.h"
#include "sim/explore/interner.h"
#include "sim/explore/move.h"
#include "sim/explore/move_finder.h"
#include "sim/explore/stale_copies.h"

namespace fenceline::explore {

/// The states of single threads, numbered, and the steps between them. A thread has few states beside the whole
/// machine's, so each step is worked out once here, and the search deals in numbers alone.
class ThreadSpace {
 public:
  struct State {
    std::uint32_t thread = 0;
    std::uint32_t window = 0;
    std::uint32_t first_move = 0;
    std::uint32_t end_move = 0;
    bool has_ended = false;
    std::uint32_t snoops = kNone;
    isa::LocationSet watches = 0;      ///< where another core's store changes this state
    isa::LocationSet yet_to_read = 0;  ///< whole lines, where stale ones show
    StaleCopies stale;
    Echoes echoes;
  };

  struct Result {
    std::uint32_t given = 0;      ///< the value read, or the number of the snoop
    std::uint32_t state = kNone;  ///< none if the path is dropped, where the machine would squash
    ValueId written = 0;
    std::uint32_t retired = 0;  ///< instructions
    std::uint32_t next = kNone;
  };

  ThreadSpace(const isa::Program& program, const ordering::Model& model, MemoryMap& memory, int repeats, Piles piles,
              bool reduce);

  Result start(std::uint32_t thread);
  /// Makes a move; `read` is what memory holds at its location, if it reads memory.
  Result follow(std::uint32_t move, ValueId read) {
    for (std::uint32_t at = moves_[move].results; at != kNone; at = results_[at].next) {
      if (results_[at].given == read) return results_[at];
    }
    return work_out(move, read);
  }
  /// Appends the states that a thread may be in after another writes the line, which held `old`.
  void snoop(std::uint32_t state, const MemoryMap::Line& line, Words old, std::vector<std::uint32_t>& after);

  const State& state(std::uint32_t number) const { return states_[number]; }
  const Move& move(std::uint32_t number) const { return moves_[number]; }
  std::size_t moves() const { return moves_.size(); }
  const ordering::Window& window(std::uint32_t number) const { return windows_[number]; }
  const ordering::Context& context(std::size_t thread) const { return contexts_[thread]; }
  std::size_t bytes() const;

  /// Whether a run went round a loop more often than the look ahead did, with a later load already performed.
  bool needs_more_repeats() const { return needs_more_repeats_; }
  /// Whether a thread computed for so long without an access that it was given up.
  bool gave_up() const { return gave_up_; }
  bool has_piled_up() const { return has_piled_up_; }

 private:
  Result work_out(std::uint32_t number, ValueId read);
  /// Settles `scratch_`; false if the path is to be dropped.
  bool settles();
  /// The number of the state that `scratch_` is in, with these stale copies and echoes.
  std::uint32_t intern(std::uint32_t thread, StaleCopies stale, Echoes echoes);
  /// Fetches ahead in `scratch_`, and sees to its piles; false if the search has to stop.
  bool fetches(const ordering::Context& context, Echoes& echoes);

  MemoryMap& memory_;
  int repeats_;
  Piles piles_;
  bool reduce_;
  std::vector<ordering::Context> contexts_;
  WindowPool& windows_;
  ordering::Window scratch_;
  std::vector<std::uint32_t> key_;
  Interner keys_;
  std::optional<Interner> snoop_keys_;
  std::vector<State> states_;
  std::vector<Move> moves_;
  std::vector<Result> results_;
  bool needs_more_repeats_ = false;
  bool gave_up_ = false;
  bool has_piled_up_ = false;
};

}  // namespace fenceline::explore
