#pragma once

#include <algorithm>
#include <bit>
#include <vector>

#include "models/hardware/world.h"
#include "models/ordering/window.h"

namespace fenceline::hardware {

/// Follows accesses from waiting under a rule, through their delay, to being sent to the cache. The core has one for
/// loads and atomics, and its store buffer one for plain stores.
class IssueQueue {
 public:
  /// An earlier access that holds one back until it performs, whatever else happens; that saves asking the rules again.
  struct Blocker {
    std::uint64_t id = 0;
    int distance = 0;  ///< in entries; 0 for none

    static Blocker of(const ordering::Reason& wait, const ordering::Window& window, int at) {
      using ordering::Rule;
      const int position = std::countr_zero(wait.behind);
      const bool is_by_kind = wait.rule <= Rule::LoadsWaitForStores && wait.rule != Rule::InstructionBarriers;
      const bool is_own_value = wait.rule == Rule::DataDependency && !window.entries()[at].is_load();
      return is_by_kind || is_own_value ? Blocker{window.entries()[position].id, at - position} : Blocker{};
    }
    bool still_blocks(const ordering::Window& window, int at) const {
      if (distance <= 0 || distance > at) return false;
      const ordering::Entry& entry = window.entries()[at - distance];
      return entry.id == id && !entry.performed && !entry.atomic;
    }
  };

  struct Item {
    std::uint64_t id = 0;
    bool is_load = false;
    bool is_whole = false;  ///< the Load of a read-modify-write that performs in one step
    bool is_sent = false;
    std::uint64_t ticket = 0;
    Cycle ready = kNever;  ///< since when it has had nothing to wait for
    Cycle due = kNever;
    Pacer::Permit permit;
    Blocker blocker;
    std::optional<std::pair<ordering::Rule, std::uint64_t>> told;  ///< the rule and other_id of its last Stall

    bool writes() const { return !is_load || is_whole; }
  };

  IssueQueue(const World& world, CoreId core) : world_(world), core_(core) {}

  void clear() {
    items_.clear();
    passed_over_ = 0;
  }
  /// After a squash. An access that writes is only sent once it rests on no guess, so it stays.
  void forget_guesses() {
    std::erase_if(items_, [](const Item& item) { return !item.is_sent || !item.writes(); });
  }
  Item* find(std::uint64_t ticket) {
    const auto found = std::ranges::find(items_, ticket, &Item::ticket);
    return found == items_.end() ? nullptr : &*found;
  }
  void erase(const Item& item) {
    items_.erase(items_.begin() + (&item - items_.data()));
    passed_over_ = 0;
  }

  static int position_of(const Item& item, const ordering::Window& window) {
    ordering::Mask left = window.pending();
    while (!is_for(item, window.entries()[std::countr_zero(left)])) left &= left - 1;
    return std::countr_zero(left);
  }

  /// Calls `send(item, position)` for each of the window's entries in `mine` whose time has come, until it returns
  /// false. Returns the next cycle at which one's time comes.
  template <class Send>
  Cycle scan(const ordering::Window& window, ordering::Mask mine, Cycle latency, Send send) {
    Cycle next = kNever;
    if (std::exchange(settlings_, window.settlings()) != window.settlings()) passed_over_ = 0;
    std::size_t place = 0;
    for (mine &= ~passed_over_; mine != 0; mine &= mine - 1) {
      const int at = std::countr_zero(mine);
      const ordering::Entry& entry = window.entries()[at];
      // The write of a one-step atomic goes with its read.
      if (is_whole(entry) && !entry.is_load()) continue;
      if (place >= items_.size() || !is_for(items_[place], entry)) place = place_of(entry);
      Item& item = items_[place++];
      if (item.is_sent || item.blocker.still_blocks(window, at)) {
        passed_over_ |= ordering::bit(at);
        continue;
      }
      if (!is_released(item, window, at, latency)) continue;
      if (item.due > world_.now()) {
        next = std::min(next, item.due);
        continue;
      }
      item.is_sent = true;
      if (!send(item, at)) break;
    }
    return next;
  }

 private:
  bool is_whole(const ordering::Entry& entry) const {
    return entry.atomic && (!world_.pacer->is_witness() || world_.config->rules.has(ordering::Rule::AtomicsInOneStep));
  }

  static bool is_for(const Item& item, const ordering::Entry& entry) {
    return item.id == entry.id && item.is_load == entry.is_load();
  }

  std::size_t place_of(const ordering::Entry& entry) {
    for (std::size_t place = items_.size(); place-- > 0;) {
      if (is_for(items_[place], entry)) return place;
    }
    Item& item = items_.emplace_back();
    item.id = entry.id;
    item.is_load = entry.is_load();
    item.is_whole = is_whole(entry);
    item.ticket = ++tickets_;
    return items_.size() - 1;
  }

  bool is_released(Item& item, const ordering::Window& window, int at, Cycle latency) {
    if (const auto wait = window.wait_of(at, item.is_whole)) {
      item.blocker = Blocker::of(*wait, window, at);
      item.ready = item.due = kNever;
      passed_over_ |= ordering::bit(at);
      if (world_.listener != nullptr) tell(item, window, at, *wait);
      return false;
    }
    if (item.due != kNever) return true;
    item.ready = std::min(item.ready, world_.now());
    const auto permit = world_.pacer->permit(core_, std::popcount(window.pending() & (ordering::bit(at) - 1)),
                                             window.entries()[at].pc, world_.now());
    if (!permit) return false;
    item.permit = *permit;
    item.due = world_.now() + latency + permit->delay;
    return true;
  }

  void tell(Item& item, const ordering::Window& window, int at, const ordering::Reason& wait) const {
    const auto entries = window.entries();
    const std::pair news(wait.rule, entries[std::countr_zero(wait.behind)].id);
    if (std::exchange(item.told, news) == news) return;
    world_.emit(core_, [&] {
      return Event{.kind = EventKind::Stall,
                   .id = entries[at].id,
                   .pc = entries[at].pc,
                   .rule = wait.rule,
                   .other_id = news.second,
                   .barrier = wait.fence < 0 ? 0 : entries[wait.fence].pc};
    });
  }

  const World& world_;
  CoreId core_;
  std::uint64_t tickets_ = 0;
  std::vector<Item> items_;
  /// Entries that are sent or held by a rule, and so need no second look until the window has settled again.
  ordering::Mask passed_over_ = 0;
  std::uint32_t settlings_ = 0;
};

/// An event about one entry of a window.
inline Event event_of(EventKind kind, const ordering::Entry& entry) {
  return {.kind = kind, .id = entry.id, .pc = entry.pc, .location = entry.location, .value = entry.value};
}

}  // namespace fenceline::hardware
