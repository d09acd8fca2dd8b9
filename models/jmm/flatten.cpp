#include <algorithm>
#include <map>
#include <utility>

#include "models/jmm/steps.h"

namespace fenceline::jmm {
namespace {

using isa::Function;
using isa::Op;
using Kind = Statement::Kind;

/// A parked thread does not poll in a tight loop.
constexpr Value kParkedCycles = 100;

Op op_of(Kind kind) {
  switch (kind) {
    case Kind::Read:
    case Kind::Await: return Op::Load;
    case Kind::Write: return Op::Store;
    case Kind::Update: return Op::Atomic;
    case Kind::CompareAndSwap:
    case Kind::Lock: return Op::CompareAndSwap;
    case Kind::LoadLinked: return Op::LoadLinked;
    case Kind::StoreConditional: return Op::StoreConditional;
    case Kind::Barrier: return Op::Fence;
    case Kind::Fail: return Op::Fail;
    case Kind::Compute: return Op::Compute;
    default: return Op::Delay;
  }
}

class Flattener {
 public:
  Flattener(const Program& program, Steps& steps) : program_(program), steps_(steps) {}

  void add(const Body& body) {
    for (const Statement& statement : body) {
      switch (statement.kind) {
        case Kind::If: add_if(statement); break;
        case Kind::Loop:
        case Kind::Block: add_block(statement); break;
        case Kind::Break: jump(exits_.at(statement.label), statement); break;
        case Kind::Lock:
        case Kind::Await: add_wait(statement); break;
        case Kind::Print: break;
        default: add_simple(statement);
      }
    }
  }

 private:
  void jump(isa::Pc label, const Statement& from) {
    steps_.branch(Function::First, Operand::of_constant(1), {}, label, from.site);
  }

  isa::Instruction& add_simple(const Statement& from) {
    isa::Instruction made{.op = op_of(from.kind),
                          .function = from.function,
                          .type = from.type,
                          .pairs = from.pairs,
                          .blocks = from.blocks,
                          .dst = from.dst,
                          .a = from.a,
                          .b = from.b,
                          .base = from.base,
                          .index = from.index};
    if (from.accesses() && from.has_fixed_address()) {
      made.base.constant += std::exchange(made.index.constant, 0);
    } else if (from.accesses()) {
      made.may_touch = 0;
      for (const Value address : from.site->touches) {
        made.may_touch |= isa::location_bit(program_.data.location_at(address));
      }
    }
    steps_.list.push_back({made, from.mode, from.site});
    return steps_.list.back().instruction;
  }

  void add_if(const Statement& statement) {
    const isa::Pc otherwise = steps_.new_label();
    const isa::Pc end = steps_.new_label();
    steps_.branch(negation(statement.function), statement.a, statement.b, otherwise, statement.site);
    add(statement.body);
    jump(end, statement);
    steps_.place(otherwise, statement.site);
    add(statement.otherwise);
    steps_.place(end, statement.site);
  }

  void add_block(const Statement& statement) {
    const isa::Pc top = steps_.new_label();
    const isa::Pc end = exits_[statement.label] = steps_.new_label();
    steps_.place(top, statement.site);
    add(statement.body);
    if (statement.kind == Kind::Loop) jump(top, statement);
    steps_.place(end, statement.site);
  }

  void add_wait(const Statement& statement) {
    const isa::Pc top = steps_.new_label();
    const isa::Pc first = steps_.new_label();
    const bool locks = statement.kind == Kind::Lock;
    const Register seen = statement.dst == isa::kNoRegister ? steps_.new_register() : statement.dst;
    jump(first, statement);
    steps_.place(top, statement.site);
    if (!locks) steps_.list.push_back({{.a = Operand::of_constant(kParkedCycles)}, Mode::None, statement.site});
    steps_.place(first, statement.site);
    isa::Instruction& attempt = add_simple(statement);
    attempt.dst = seen;
    attempt.blocks = true;
    steps_.branch(locks ? Function::NotEqual : Function::Equal, Operand::of_register(seen), {}, top, statement.site);
  }

  const Program& program_;
  Steps& steps_;
  std::map<Label, isa::Pc> exits_;
};

/// One round of jump clean-up; returns whether it shortened the list. A conditional branch always stays, even over
/// nothing, since it makes a control dependency.
bool tighten(Steps& steps) {
  std::vector<Step>& list = steps.list;
  std::vector<std::size_t> landing(steps.labels);  // the first instruction at or after each label
  for (std::size_t i = list.size(), next = i; i-- > 0;) {
    (list[i].is_label ? landing[list[i].instruction.target] : next) = list[i].is_label ? next : i;
  }
  const auto falls_to = [&](std::size_t from, isa::Pc label) {
    while (++from < list.size() && list[from].is_label) {
    }
    return from == landing[label];
  };
  std::vector<bool> used(steps.labels);
  std::vector<bool> dropped(list.size());
  bool reachable = true;
  for (std::size_t i = 0; i < list.size(); ++i) {
    isa::Instruction& instruction = list[i].instruction;
    reachable = reachable || list[i].is_label;
    if (dropped[i] || !reachable || (list[i].is_jump() && falls_to(i, instruction.target))) {
      dropped[i] = true;
      continue;
    }
    reachable = !list[i].is_jump() && instruction.op != Op::Fail;
    if (!list[i].is_branch()) continue;
    if (reachable && i + 1 < list.size() && list[i + 1].is_jump() && falls_to(i + 1, instruction.target)) {
      instruction.function = negation(instruction.function);
      instruction.target = list[i + 1].instruction.target;
      dropped[i + 1] = true;
    }
    const std::size_t lands = landing[instruction.target];
    if (lands < list.size() && list[lands].is_jump()) instruction.target = list[lands].instruction.target;
    used[instruction.target] = true;
  }
  std::vector<Step> kept;
  for (std::size_t i = 0; i < list.size(); ++i) {
    if (!dropped[i] && (!list[i].is_label || used[list[i].instruction.target])) kept.push_back(std::move(list[i]));
  }
  list.swap(kept);
  return list.size() != kept.size();
}

/// A loop that begins by testing registers repeats that test at its end, which saves each pass a jump.
void rotate_loops(Steps& steps) {
  std::vector<Step>& list = steps.list;
  for (std::size_t top = 0; top + 1 < list.size(); ++top) {
    if (!list[top].is_label || !list[top + 1].is_branch() || list[top + 1].is_jump()) continue;
    const auto goes_back = [&](const Step& it) {
      return it.is_jump() && it.instruction.target == list[top].instruction.target;
    };
    const auto body = list.begin() + static_cast<std::ptrdiff_t>(top) + 2;
    const auto back = std::find_if(body, list.end(), goes_back);
    if (back == list.end() || back == body) continue;
    Step again = list[top + 1];
    back->instruction.target = std::exchange(again.instruction.target, steps.new_label());
    again.instruction.function = negation(again.instruction.function);
    list.insert(back, again);
    list.insert(list.begin() + static_cast<std::ptrdiff_t>(top) + 2,
                {{.target = again.instruction.target}, Mode::None, again.site, true});
  }
}

}  // namespace

Register Steps::new_register() {
  registers.emplace_back();
  return static_cast<Register>(registers.size() - 1);
}

void Steps::place(isa::Pc label, const std::shared_ptr<const Site>& site) {
  list.push_back({{.target = label}, Mode::None, site, true});
}

void Steps::branch(Function function, Operand a, Operand b, isa::Pc label, const std::shared_ptr<const Site>& site) {
  list.push_back({{.op = Op::Branch, .function = function, .target = label, .a = a, .b = b}, Mode::None, site});
}

Steps flatten(const Program& program, std::size_t thread_index, const Thread& thread) {
  Steps steps{.registers = thread.registers};
  Flattener(program, steps).add(thread.body);
  remove_dead_code(steps, observed_registers(program, thread_index));
  while (tighten(steps)) {
  }
  rotate_loops(steps);
  while (tighten(steps)) {
  }
  return steps;
}

}  // namespace fenceline::jmm
