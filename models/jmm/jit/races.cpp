#include "models/jmm/jit/races.h"

#include <algorithm>
#include <bit>
#include <map>
#include <set>

namespace fenceline::jmm::jit {
namespace {

using Threads = std::uint64_t;

Threads bit(std::size_t thread) { return Threads{1} << thread; }

/// The circumstances of an access.
struct Context {
  std::size_t thread = 0;
  Threads apart = 0;  ///< those that have ended or not yet begun
  std::set<Value> monitors;
  bool writes = false;

  bool races_with(const Context& other) const {
    const auto shared = [&](Value monitor) { return other.monitors.contains(monitor); };
    return thread != other.thread && (writes || other.writes) && (apart & bit(other.thread)) == 0 &&
           (other.apart & bit(thread)) == 0 && std::none_of(monitors.begin(), monitors.end(), shared);
  }
  auto operator<=>(const Context&) const = default;
};

/// The thread that each start or end flag belongs to. A start flag that several threads write tells nothing.
std::map<Value, std::size_t> flag_owners(const Program& program) {
  std::map<Value, std::size_t> owners;
  std::map<Value, Threads> starters;
  for (std::size_t i = 0; i < program.threads.size(); ++i) {
    for_each_statement(program.threads[i].body, [&](const Statement& it) {
      if (it.mode == Mode::Started || it.mode == Mode::End) owners[it.site->touches.front()] = i;
      if (it.mode == Mode::Start) starters[it.site->touches.front()] |= bit(i);
    });
  }
  std::erase_if(owners, [&](const auto& it) { return std::popcount(starters[it.first]) > 1; });
  return owners;
}

using Accesses = std::map<Value, std::map<Context, std::vector<const Statement*>>>;

Accesses accesses_of(const Program& program) {
  const std::map<Value, std::size_t> owners = flag_owners(program);
  const auto owner_of = [&](const Statement& it, Mode mode) {
    const auto found = it.mode == mode ? owners.find(it.site->touches.front()) : owners.end();
    return found == owners.end() ? 0 : bit(found->second);
  };
  Accesses accesses;
  std::map<Threads, Threads> ended_at_start;  // a thread comes after the one that starts it
  for (std::size_t i = 0; i < program.threads.size(); ++i) {
    Threads ended = ended_at_start[bit(i)];
    Threads unstarted = 0;
    std::set<Value> monitors;
    for_each_statement(program.threads[i].body, [&](const Statement& it) { unstarted |= owner_of(it, Mode::Start); });
    for (const Statement& outermost : program.threads[i].body) {
      any_within(outermost, [&](const Statement& it) {
        if (!it.accesses()) return false;
        if (const Threads child = owner_of(it, Mode::Start); child != 0) ended_at_start.try_emplace(child, ended);
        unstarted &= ~owner_of(it, Mode::Start);
        for (const Value address : it.site->touches) {
          if (it.mode == Mode::MonitorExit) monitors.erase(address);
          accesses[address][{i, ended | unstarted, monitors, it.writes()}].push_back(&it);
        }
        if (it.kind == Statement::Kind::Lock && it.has_fixed_address()) monitors.insert(it.site->touches.front());
        return false;
      });
      ended |= owner_of(outermost, Mode::Join);
    }
  }
  return accesses;
}

}  // namespace

Races::Races(const Program& program) {
  for (const auto& [address, contexts] : accesses_of(program)) {
    for (const auto& entry : contexts) {
      const auto races = [&](const auto& other) { return entry.first.races_with(other.first); };
      if (std::none_of(contexts.begin(), contexts.end(), races)) continue;
      for (const Statement* statement : entry.second) {
        racy_.insert(statement->site.get());
        any_ = any_ || is_plain(statement->mode);
      }
    }
  }
}

}  // namespace fenceline::jmm::jit
