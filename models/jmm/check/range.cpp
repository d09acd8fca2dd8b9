#include "models/jmm/check/range.h"

#include "models/isa/evaluate.h"

namespace fenceline::jmm::check {
namespace {

/// The constants of a thread, less those that only go to make up addresses.
void add_constants(const isa::Thread& thread, const std::vector<Mode>& modes, std::set<Value>& constants) {
  std::set<isa::Register> in_address;
  for (auto pc = static_cast<isa::Pc>(thread.code.size()); pc-- > 0;) {
    const isa::Instruction& step = thread.code[pc];
    const bool makes_address = in_address.erase(step.dst) > 0 && step.op == isa::Op::Compute;
    const bool is_users = modes[pc] == Mode::None ? step.op != isa::Op::Delay : modes[pc] <= Mode::Volatile;
    const bool checks_bounds =
        step.function == isa::Function::LessUnsigned || step.function == isa::Function::GreaterEqualUnsigned;
    for (const isa::Operand& operand : {step.a, step.b}) {
      if (!operand.is_register() && is_users && !makes_address && !checks_bounds) constants.insert(operand.constant);
    }
    if (step.reads() || step.writes()) in_address.insert({step.base.reg, step.index.reg});
  }
}

}  // namespace

Range mentioned_values(const Actions& actions, const std::vector<Value>& extra) {
  const isa::Program& program = actions.program;
  std::set<Value> numbers;
  for (std::size_t thread = 0; thread < program.threads.size(); ++thread) {
    add_constants(program.threads[thread], actions.modes[thread], numbers);
  }
  Range range;
  for (const isa::Location& location : program.locations) {
    range.push_back({location.initial});
    numbers.insert(location.initial);
  }
  for (const Field& field : actions.fields) numbers.erase(field.object);
  numbers.insert(extra.begin(), extra.end());

  for (std::size_t thread = 0; thread < program.threads.size(); ++thread) {
    for (isa::Pc pc = 0; pc < program.threads[thread].code.size(); ++pc) {
      const isa::Instruction& store = program.threads[thread].code[pc];
      if (store.op != isa::Op::Store) continue;
      for (const LocationId location : actions.touches[thread][pc]) {
        if (!store.a.is_register()) {
          range[location].insert(isa::narrow(store.type, store.a.constant));
        } else if (actions.fields[location].boolean) {
          range[location].insert({0, 1});
        } else if (!actions.fields[location].reference) {
          for (const Value number : numbers) range[location].insert(isa::narrow(store.type, number));
        }
      }
    }
  }
  return range;
}

bool add_written_values(Range& range, const StateSpace& space) {
  const std::vector<bool> can_settle = space.can_settle();
  bool grew = false;
  for (NodeId node = 0; node < space.size(); ++node) {
    for (const StateSpace::Edge& edge : space.edges(node)) {
      const Action& action = space.actions()[edge.action];
      if (action.writes && can_settle[edge.to]) grew |= range[action.location].insert(action.written).second;
    }
  }
  return grew;
}

}  // namespace fenceline::jmm::check
