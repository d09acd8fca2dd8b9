#include "sim/explore/footprints.h"

#include <bit>
#include <map>
#include <tuple>

#include "models/isa/flow.h"

namespace fenceline::explore {
namespace {

constexpr std::size_t kFewLocations = 16;
/// After so many, the front end's own claim stands.
constexpr int kMostRenewals = 16;
/// The first is for what nobody writes, and the last for accesses that have not been seen to go anywhere.
constexpr std::size_t kBitsOfWritten = 62;
constexpr isa::LocationSet kUnseen = isa::LocationSet{1} << 63;

}  // namespace

Footprints::Footprints(const isa::Program& program, bool may_claim) : original_(program) {
  if (!may_claim || program.locations.size() <= kFewLocations) return;
  seen_.resize(program.locations.size());
  for (std::uint32_t thread = 0; thread < program.threads.size(); ++thread) {
    for (isa::Pc pc = 0; const isa::Instruction& each : program.threads[thread].code) {
      if (const isa::LocationId id = isa::fixed_location(program, each); id != isa::kNoLocation)
        seen_[id].emplace(thread, pc);
      ++pc;
    }
  }
  claimed_ = program;
  claim();
}

void Footprints::learn(const ThreadSpace& space) {
  for (; claimed_ && next_move_ < space.moves(); ++next_move_) {
    const Move& move = space.move(next_move_);
    if (move.location == isa::kNoLocation || move.kind == Move::Kind::Echo) continue;
    const Access access(move.thread, space.window(move.window).entries()[move.at].pc);
    seen_[move.location].insert(access);
    is_broken_ |= (isa::touched_by(*claimed_, instruction_of(access)) & claimed_->bit_of(move.location)) == 0;
  }
}

void Footprints::renew() {
  next_move_ = 0;
  if (!std::exchange(is_broken_, false)) return;
  if (++renewals_ > kMostRenewals) {
    claimed_.reset();
  } else {
    claim();
  }
}

void Footprints::claim() {
  assign_bits();
  for (isa::Thread& thread : claimed_->threads) {
    for (isa::Instruction& each : thread.code) each.may_touch = kUnseen;
  }
  for (isa::LocationId id = 0; id < seen_.size(); ++id) {
    for (const auto& [thread, pc] : seen_[id]) {
      isa::LocationSet& may_touch = claimed_->threads[thread].code[pc].may_touch;
      may_touch = (may_touch & ~kUnseen) | claimed_->bit_of(id);
    }
  }
}

/// Tells locations apart as finely as the bits allow: each from each, then by who reads and writes them, then by who
/// writes them. Those that a thread waits on stay apart from its data.
void Footprints::assign_bits() {
  using Kind = std::tuple<std::uint64_t, bool, std::uint64_t, isa::LocationId>;
  for (int coarseness = 0; coarseness < 4; ++coarseness) {
    std::map<Kind, std::size_t> kinds;
    for (isa::LocationId id = 0; id < seen_.size(); ++id) {
      std::uint64_t writers = 0;
      std::uint64_t users = 0;
      bool is_awaited = false;
      for (const Access& access : seen_[id]) {
        users |= std::uint64_t{1} << access.first;
        writers |= std::uint64_t{instruction_of(access).writes()} << access.first;
        is_awaited |= instruction_of(access).blocks;
      }
      const Kind kind(writers, coarseness < 3 && is_awaited, coarseness < 2 ? users : 0,
                      coarseness < 1 && !std::has_single_bit(users) ? id : 0);
      claimed_->locations[id].bit =
          writers == 0 ? kUnwritten
                       : kUnwritten << (1 + kinds.emplace(kind, kinds.size()).first->second % kBitsOfWritten);
    }
    if (kinds.size() <= kBitsOfWritten) return;
  }
}

}  // namespace fenceline::explore
