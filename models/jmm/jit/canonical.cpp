#include "models/jmm/jit/canonical.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "models/jmm/jit/constraints.h"

namespace fenceline::jmm::jit {
namespace {

using Kind = Statement::Kind;

/// A computed address holds later stores back, so such an access is no more free to move than a barrier is.
bool is_loose(const Statement& it) {
  return it.kind == Kind::Compute || (it.accesses() && is_plain(it.mode) && it.has_fixed_address());
}

bool commute(const Statement& a, const Statement& b, isa::Pairs unordered) {
  if (!is_loose(a) || !is_loose(b) || depends(a, b) || may_alias(a, b)) return false;
  if (!a.accesses() || !b.accesses()) return true;
  const isa::Pairs both_ways = a.writes() != b.writes() ? isa::kLoadStore | isa::kStoreLoad
                               : a.writes()             ? isa::kStoreStore
                                                        : isa::kLoadLoad;
  return (both_ways & ~unordered) == 0;
}

auto rank_of(const Statement& it) { return std::tuple(it.kind, it.base.constant + it.index.constant, it.site->line); }

/// Each statement goes up as far as it may, to stand before the first there that ranks higher.
void sort(Body& body, isa::Pairs unordered) {
  for (auto next = body.begin(); next != body.end(); ++next) {
    sort(next->body, unordered);
    sort(next->otherwise, unordered);
    auto place = next;
    for (auto at = next; at != body.begin() && commute(*--at, *next, unordered);) {
      if (rank_of(*next) < rank_of(*at)) place = at;
    }
    std::rotate(place, next, next + 1);
  }
}

}  // namespace

Thread canonical_form(Thread thread, isa::Pairs unordered, Register first_spare) {
  sort(thread.body, unordered);
  std::map<Register, Register> numbers;
  const auto renumber = [&](Register& reg) {
    if (reg == isa::kNoRegister || reg < first_spare) return;
    reg = numbers.try_emplace(reg, static_cast<Register>(first_spare + numbers.size())).first->second;
  };
  for_each_statement(thread.body, [&](Statement& it) {
    for_each_use(it, renumber);
    renumber(it.dst);
  });
  return thread;
}

}  // namespace fenceline::jmm::jit
