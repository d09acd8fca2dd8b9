#include "models/jmm/counters.h"

#include <algorithm>
#include <set>

namespace fenceline::jmm {
namespace {

using isa::Function;
using Kind = Statement::Kind;

/// The registers and addresses that a value reaches.
struct Reach {
  std::set<std::pair<std::size_t, Register>> registers;
  std::set<Value> addresses;
  bool decides = false;  ///< it reaches a branch or an address
  bool follows_references = true;

  bool has(std::size_t thread, Operand operand) const {
    return operand.is_register() && registers.contains({thread, operand.reg});
  }

  /// Follows the value through these statements once; returns whether it got further.
  bool spread(std::size_t thread, const Body& body) {
    const std::size_t before = registers.size() + addresses.size();
    for_each_statement(body, [&](const Statement& it) {
      const std::vector<Value>& touches = it.site->touches;
      const bool given = has(thread, it.a) || has(thread, it.b);
      const bool loaded = it.reads() && (follows_references || it.has_fixed_address()) &&
                          std::any_of(touches.begin(), touches.end(), [&](Value at) { return addresses.contains(at); });
      const bool chooses = it.kind == Kind::If || it.kind == Kind::CompareAndSwap;
      decides = decides || has(thread, it.base) || has(thread, it.index) || (chooses && (given || loaded));
      const bool led_to = it.reads() && (has(thread, it.base) || has(thread, it.index));
      if (loaded || led_to || (given && it.kind == Kind::Compute)) registers.insert({thread, it.dst});
      if (given && it.writes()) addresses.insert(touches.begin(), touches.end());
    });
    return registers.size() + addresses.size() != before;
  }

  void close(const Program& program) {
    for (bool grew = true; grew;) {
      grew = false;
      for (std::size_t i = 0; i < program.threads.size(); ++i) grew = spread(i, program.threads[i].body) || grew;
    }
  }
};

Reach reach_of(std::size_t thread, const Statement& source) {
  if (source.kind == Kind::Update) return {{}, {source.site->touches.begin(), source.site->touches.end()}};
  return {{{thread, source.dst}}, {}};
}

bool is_step(const Statement& it) {
  const Function function = it.function;
  return (it.kind == Kind::Compute || it.kind == Kind::Update) &&
         (function == Function::Add || function == Function::Subtract || function == Function::FloatAdd);
}

/// Whether it may take a loop towards its end other than by adding, as `n /= 2` and `p = p.next` do.
bool advances(const Statement& it) {
  constexpr Function kScalings[] = {Function::Multiply,  Function::Divide,     Function::Remainder,
                                    Function::ShiftLeft, Function::ShiftRight, Function::ShiftRightUnsigned};
  if (it.kind == Kind::Compute) return std::ranges::count(kScalings, it.function) > 0;
  return it.kind == Kind::Read && !it.has_fixed_address();
}

bool is_attempt(const Statement* it) { return it->kind == Kind::CompareAndSwap || it->kind == Kind::StoreConditional; }

/// The statements of a loop that another pass may follow.
void repeated(Body& body, const std::set<Label>& inner, std::vector<Statement*>& found) {
  if (!body.empty() &&
      (body.back().kind == Kind::Fail || (body.back().kind == Kind::Break && !inner.contains(body.back().label))))
    return;
  for (Statement& statement : body) {
    found.push_back(&statement);
    repeated(statement.body, inner, found);
    repeated(statement.otherwise, inner, found);
  }
}

/// The additions that feed themselves from pass to pass. None if the loop's end depends on any value that does so:
/// then it makes its own way there, and is no spin.
std::vector<Statement*> counters_of(std::size_t thread, Statement& loop) {
  std::set<Label> inner;
  for_each_statement(loop.body, [&](const Statement& it) {
    if (it.kind == Kind::Loop || it.kind == Kind::Block) inner.insert(it.label);
  });
  std::vector<Statement*> steps;
  repeated(loop.body, inner, steps);
  std::vector<Statement*> counters;
  for (Statement* step : steps) {
    if (!is_step(*step) && !advances(*step)) continue;
    Reach reach = reach_of(thread, *step);
    // An attempt that fails has published nothing, so no later pass reads its objects through a reference.
    reach.follows_references = std::none_of(steps.begin(), steps.end(), is_attempt);
    while (reach.spread(thread, loop.body)) {
    }
    bool feeds_itself = step->kind == Kind::Update;
    for_each_use(*step, [&](Register reg) { feeds_itself = feeds_itself || reach.registers.contains({thread, reg}); });
    if (!feeds_itself) continue;
    // What a compare-and-swap writes is no count: the loop ends once it is written.
    const auto ends_loop = [&](const Statement* it) {
      if (it->kind != Kind::If || (!reach.has(thread, it->a) && !reach.has(thread, it->b))) return false;
      bool leaves = false;
      for (const Body* arm : {&it->body, &it->otherwise}) {
        for_each_statement(*arm, [&](const Statement& each) {
          leaves = leaves || (each.kind == Kind::Break && !inner.contains(each.label));
        });
      }
      return leaves;
    };
    const auto swaps = [&](const Statement* it) { return is_attempt(it) && reach.has(thread, it->a); };
    if (std::any_of(steps.begin(), steps.end(), swaps)) continue;
    if (std::any_of(steps.begin(), steps.end(), ends_loop)) return {};
    if (is_step(*step)) counters.push_back(step);
  }
  return counters;
}

/// Only the first pass stores a counter that is a field, or the stores of a spin would have no end.
void store_once(Thread& thread, Statement& store) {
  thread.registers.emplace_back();
  const auto done = static_cast<Register>(thread.registers.size() - 1);
  Statement guard{.kind = Kind::If, .function = Function::Equal, .a = Operand::of_register(done), .site = store.site};
  guard.body = {store, {.dst = done, .a = Operand::of_constant(1), .site = store.site}};
  store = std::move(guard);
}

}  // namespace

std::shared_ptr<const Site> hide_counters(Program& program) {
  std::shared_ptr<const Site> deciding_clock;
  const auto hide = [&](const Reach& reach) {
    for (isa::Observation& it : program.data.observations) {
      it.any = it.any || (it.thread >= 0 ? reach.registers.contains({it.thread, it.index})
                                         : reach.addresses.contains(program.data.locations[it.index].address));
    }
  };
  for (std::size_t i = 0; i < program.threads.size(); ++i) {
    std::set<Statement*> steps;
    std::set<Statement*> stores;
    for_each_statement(program.threads[i].body, [&](Statement& statement) {
      const bool clock = statement.kind == Kind::Compute && statement.mode == Mode::Internal;
      if (!clock && statement.kind != Kind::Loop) return;
      for (Statement* source : clock ? std::vector{&statement} : counters_of(i, statement)) {
        Reach reach = reach_of(i, *source);
        reach.close(program);
        if (clock && reach.decides) deciding_clock = statement.site;
        if (reach.decides) continue;
        hide(reach);
        (source->kind == Kind::Update ? stores : steps).insert(source);
        for_each_statement(statement.body, [&](Statement& it) {
          if (it.kind == Kind::Write && reach.has(i, it.a)) stores.insert(&it);
        });
      }
    });
    for (Statement* step : steps) {
      const Site site{step->site->line, step->site->source, std::string(kAnyValue)};
      *step = {.dst = step->dst, .site = std::make_shared<const Site>(site)};
    }
    for (Statement* store : stores) store_once(program.threads[i], *store);
  }
  return deciding_clock;
}

}  // namespace fenceline::jmm
