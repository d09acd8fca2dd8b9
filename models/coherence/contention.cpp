#include "models/coherence/contention.h"

#include <algorithm>

namespace fenceline::coherence {
namespace {

constexpr std::size_t kMostBytes = std::size_t{16} << 20;
constexpr std::size_t kBytesBesideHistory = 80;  ///< in the index and the allocator

}  // namespace

Contention::History* Contention::join(Line line, int core) {
  History* const* const place = places_.find(line);
  History* history = place == nullptr ? nullptr : *place;
  if (history != nullptr && history->has_member(core)) return history;
  if (bytes_ >= kMostBytes) return nullptr;
  if (history == nullptr) {
    history = places_[line] = &histories_.emplace_back();
    history->line_ = line;
    bytes_ += sizeof(History) + kBytesBesideHistory;
  }
  auto& parties = history->parties_;
  const std::size_t room = parties.capacity();
  parties.emplace(parties.begin() + std::popcount(history->members_ & (core_bit(core) - 1)));
  history->members_ |= core_bit(core);
  bytes_ += (parties.capacity() - room) * sizeof(History::Party);
  return history;
}

std::vector<ContendedLine> Contention::worst(std::size_t most) {
  std::vector<History*> order;
  for (History& history : histories_) order.push_back(&history);
  const auto end = order.begin() + static_cast<std::ptrdiff_t>(std::min(most, order.size()));
  std::partial_sort(order.begin(), end, order.end(), [](const History* left, const History* right) {
    return std::pair(right->severity(), left->line_) < std::pair(left->severity(), right->line_);
  });
  order.erase(end, order.end());

  std::vector<ContendedLine> lines;
  for (History* history : order) {
    ContendedLine& line = lines.emplace_back(ContendedLine{history->line_, history->invalidations_, history->updates_,
                                                           history->true_misses_, history->false_misses_});
    for (Spot spot = 0; spot < 64; ++spot) {
      ContendedLine::Use use{spot};
      for_each_core(history->members_, [&](int core) {
        use.readers |= ((history->party(core).read >> spot) & 1) << core;
        use.writers |= ((history->party(core).written >> spot) & 1) << core;
      });
      if ((use.readers | use.writers) != 0) line.uses.push_back(use);
    }
  }
  return lines;
}

}  // namespace fenceline::coherence
