#pragma once

#include <array>
#include <deque>
#include <vector>

#include "models/ordering/window.h"
#include "sim/explore/move.h"
#include "sim/explore/stale_copies.h"

namespace fenceline::explore {

/// Windows by number. Their addresses are stable, and the memory is used again by the next search.
class WindowPool {
 public:
  std::uint32_t add(const ordering::Window& window) {
    if (size_ == windows_.size()) windows_.emplace_back();
    windows_[size_] = window;
    bytes_ += sizeof(window) + window.heap_bytes();
    return size_++;
  }
  const ordering::Window& operator[](std::uint32_t number) const { return windows_[number]; }
  std::size_t bytes() const { return bytes_; }
  void clear() { bytes_ = size_ = 0; }

 private:
  std::deque<ordering::Window> windows_;
  std::uint32_t size_ = 0;
  std::size_t bytes_ = 0;
};

/// Fetches for as long as that needs no guess and could bring an access that does not have to wait. Returns false if
/// it gave up on a computation that goes on and on.
bool fetch_ahead(const ordering::Context& context, ordering::Window& window);

/// Lists a thread's moves, looking past unresolved branches by trying each guess.
class MoveFinder {
 public:
  /// `repeats` is how often guesses may lead round a loop that makes no known progress.
  MoveFinder(const ordering::Context& context, MemoryMap& memory, WindowPool& windows, std::vector<Move>& moves,
             int repeats)
      : context_(context), memory_(memory), windows_(windows), moves_(moves), repeats_(repeats) {}

  /// Appends the moves of the window of that number, which has been through `fetch_ahead`.
  void find(std::uint32_t number, const StaleCopies& stale);

 private:
  void add_promises(std::uint32_t number);
  void add_accesses(std::uint32_t number);
  void add_access(std::uint32_t number, int at, bool is_guessed);
  bool is_whole(const ordering::Entry& entry) const;
  /// A move that has to come before the end of a wait at that position, or kNone.
  std::uint32_t first_move_before(const std::optional<ordering::Reason>& wait, int at) const;
  /// Notes locations that cannot be touched before that move.
  void charge(std::uint32_t first, isa::LocationSet reads, isa::LocationSet writes);
  /// The same for the loads, or the stores, that are still to be fetched.
  void charge_unfetched(const ordering::Window& window, ordering::Entry::Kind kind, isa::LocationSet locations);
  /// Returns whether some path ended because of `repeats`. Without `collect` it only finds that out.
  bool speculate(const ordering::Window& window, bool collect);
  bool speculate(const ordering::Window& window, ordering::Choice choice, bool deepest, bool collect);

  const ordering::Context& context_;
  MemoryMap& memory_;
  WindowPool& windows_;
  std::vector<Move>& moves_;
  int repeats_;
  const StaleCopies* stale_ = nullptr;
  Move rest_{.kind = Move::Kind::Rest, .is_risky = true};
  int guesses_ = 0;
  ordering::Mask pending_ = 0;
  std::array<std::uint32_t, ordering::kMaxEntries> first_move_;  ///< by position: a move that must come before it
};

}  // namespace fenceline::explore
