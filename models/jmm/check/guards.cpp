#include "models/jmm/check/guards.h"

#include <algorithm>
#include <map>
#include <optional>
#include <set>

namespace fenceline::jmm::check {
namespace {

/// Holds on every path to an instruction. With MonitorEnter, the thread holds the monitor at this address; with Join,
/// it has joined the thread that ends there; with Start, the thread that begins there has not been started.
using Guard = std::pair<Mode, isa::Value>;
using GuardSet = std::set<Guard>;

std::optional<isa::Value> fixed_address(const isa::Instruction& access) {
  if (access.base.is_register() || access.index.is_register()) return std::nullopt;
  return access.base.constant + access.index.constant;
}

void apply(const isa::Instruction& instruction, Mode mode, GuardSet& guards) {
  const std::optional<isa::Value> address = fixed_address(instruction);
  if (mode == Mode::MonitorExit || mode == Mode::Start) {
    const Mode lost = mode == Mode::Start ? Mode::Start : Mode::MonitorEnter;
    std::erase_if(guards, [&](const Guard& it) { return it.first == lost && (!address || it.second == *address); });
  } else if ((mode == Mode::MonitorEnter || mode == Mode::Join) && instruction.blocks && address) {
    guards.emplace(mode, *address);
  }
}

/// The guards before each instruction; none at all for one that cannot be reached.
std::vector<std::optional<GuardSet>> guards_of(const isa::Thread& thread, const std::vector<Mode>& modes,
                                               GuardSet at_start) {
  std::vector<std::optional<GuardSet>> before(thread.code.size() + 1);
  before[0] = std::move(at_start);
  for (std::set<isa::Pc> pending{0}; !pending.empty();) {
    const isa::Pc pc = pending.extract(pending.begin()).value();
    if (pc == thread.code.size()) continue;
    const isa::Instruction& instruction = thread.code[pc];
    GuardSet after = *before[pc];
    apply(instruction, modes[pc], after);
    const auto flow_to = [&](isa::Pc next) {
      const auto is_lost = [&](const Guard& guard) { return !after.contains(guard); };
      if (before[next] && std::erase_if(*before[next], is_lost) == 0) return;
      if (!before[next]) before[next] = after;
      pending.insert(next);
    };
    const bool branches = instruction.op == isa::Op::Branch;
    const bool jumps = branches && instruction.function == isa::Function::First && !instruction.a.is_register() &&
                       instruction.a.constant != 0;
    if (branches) flow_to(instruction.target);
    if (!jumps && instruction.op != isa::Op::Fail) flow_to(pc + 1);
  }
  return before;
}

/// Accesses to one location that are alike in all that matters here.
struct Access {
  int thread = 0;
  bool writes = false;
  bool plain = false;
  GuardSet guards;

  auto operator<=>(const Access&) const = default;
};

class Analysis {
 public:
  explicit Analysis(const Actions& actions) : actions_(actions), around_(actions.modes.size()) {
    accesses.resize(actions.program.locations.size());
    for_each_instruction([this](int thread, isa::Pc, const isa::Instruction& instruction, Mode mode) {
      const std::optional<isa::Value> address = fixed_address(instruction);
      if (mode == Mode::Start) starters_[address].insert(thread);
      if (mode == Mode::Started && address) around_[thread].emplace(Mode::Start, *address);
      if (mode == Mode::End && address) around_[thread].emplace(Mode::Join, *address);
    });
    for (int thread = 0; thread < static_cast<int>(around_.size()); ++thread) {
      GuardSet unstarted;
      for (const auto& [address, threads] : starters_) {
        if (address && threads == std::set{thread} && !starters_.contains({})) unstarted.emplace(Mode::Start, *address);
      }
      before_.push_back(guards_of(actions.program.threads[thread], actions.modes[thread], std::move(unstarted)));
    }
    for_each_instruction([this](int thread, isa::Pc pc, const isa::Instruction& instruction, Mode mode) {
      const std::optional<GuardSet>& guards = before_[thread][pc];
      if (!guards || mode == Mode::Internal || (!instruction.reads() && !instruction.writes())) return;
      const std::vector<isa::LocationId>& touches = actions_.touches[thread][pc];
      const std::optional<isa::Value> address = fixed_address(instruction);
      if (mode == Mode::MonitorExit && !(address && guards->contains({Mode::MonitorEnter, *address}))) {
        leaky_.insert(touches.begin(), touches.end());
      }
      const Access access{thread, instruction.writes(), is_plain(mode), *guards};
      for (const isa::LocationId location : touches) accesses[location][access].push_back(pc);
    });
  }

  bool may_race(const Access& one, const Access& other) const {
    const bool conflict = one.thread != other.thread && (one.writes || other.writes) && (one.plain || other.plain);
    return conflict && !orders(one, other) && !orders(other, one);
  }

  std::vector<std::map<Access, std::vector<isa::Pc>>> accesses;  ///< by location

 private:
  template <typename Visit>
  void for_each_instruction(const Visit& visit) const {
    for (int thread = 0; thread < static_cast<int>(actions_.modes.size()); ++thread) {
      const std::vector<isa::Instruction>& code = actions_.program.threads[thread].code;
      for (isa::Pc pc = 0; pc < code.size(); ++pc) visit(thread, pc, code[pc], actions_.modes[thread][pc]);
    }
  }

  bool orders(const Access& one, const Access& other) const {
    return std::any_of(one.guards.begin(), one.guards.end(), [&](const Guard& guard) {
      if (guard.first != Mode::MonitorEnter) return around_[other.thread].contains(guard);
      return other.guards.contains(guard) && !leaky_.contains(actions_.program.location_at(guard.second));
    });
  }

  const Actions& actions_;
  std::vector<GuardSet> around_;  ///< by thread: the guards that put an access before or after all of it
  std::map<std::optional<isa::Value>, std::set<int>> starters_;
  std::vector<std::vector<std::optional<GuardSet>>> before_;
  std::set<isa::LocationId> leaky_;  ///< monitors that a thread may unlock without being seen to hold them
};

}  // namespace

Guards::Guards(const Actions& actions) {
  for (const std::vector<Mode>& modes : actions.modes) may_race_.emplace_back(modes.size());
  const Analysis analysis(actions);
  for (const auto& rivals : analysis.accesses) {
    for (const auto& entry : rivals) {
      const auto races = [&](const auto& other) { return analysis.may_race(entry.first, other.first); };
      if (std::none_of(rivals.begin(), rivals.end(), races)) continue;
      for (const isa::Pc pc : entry.second) may_race_[entry.first.thread][pc] = true;
    }
  }
}

bool Guards::rule_out_races() const {
  return std::none_of(may_race_.begin(), may_race_.end(),
                      [](const std::vector<bool>& each) { return std::count(each.begin(), each.end(), true) > 0; });
}

}  // namespace fenceline::jmm::check
