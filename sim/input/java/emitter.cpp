#include "sim/input/java/emitter.h"

#include <algorithm>

#include "models/isa/evaluate.h"

namespace fenceline::input::java {
namespace {

using isa::Function;
using jmm::Body;
using jmm::Statement;
using Kind = Statement::Kind;

bool breaks(const Statement& statement, jmm::Label label) {
  return jmm::any_within(statement,
                         [label](const Statement& it) { return it.kind == Kind::Break && it.label == label; });
}

bool falls_through(const Body& body) {
  if (body.empty()) return true;
  const Statement& last = body.back();
  if (last.kind == Kind::If) return falls_through(last.body) || falls_through(last.otherwise);
  return last.kind != Kind::Break && last.kind != Kind::Fail;
}

/// Turns breaks to the end of `body` back into the `if` and `else` that they came from.
void restructure(Body& body, jmm::Label label, int depth = 0) {
  constexpr int kMaxDepth = 32;
  const auto first = std::find_if(body.begin(), body.end(), [label](const Statement& it) { return breaks(it, label); });
  if (first == body.end() || depth == kMaxDepth) return;
  if (first->kind == Kind::Break) {
    body.erase(first, body.end());
    return;
  }
  if (first->kind != Kind::If) return;
  if (first + 1 != body.end()) {
    if (falls_through(first->body) && falls_through(first->otherwise)) return;
    Body& open = falls_through(first->body) ? first->body : first->otherwise;
    std::move(first + 1, body.end(), std::back_inserter(open));
    body.erase(first + 1, body.end());
  }
  Statement& last = body.back();
  restructure(last.body, label, depth + 1);
  restructure(last.otherwise, label, depth + 1);
  if (last.body.empty()) {
    last.body.swap(last.otherwise);
    last.function = jmm::negation(last.function);
  }
}

}  // namespace

void Flow::merge(const Flow& other) {
  if (!other.reachable) return;
  if (!reachable) {
    *this = other;
    return;
  }
  std::erase_if(locals, [&](const auto& it) {
    return !other.locals.contains(it.first) || other.locals.at(it.first) != it.second;
  });
  std::erase_if(non_null, [&](Register reg) { return !other.non_null.contains(reg); });
  for (const auto& [address, value] : other.cells) cells.try_emplace(address);
  for (auto& [address, value] : cells) {
    if (!other.cells.contains(address) || other.cells.at(address) != value) value.reset();
  }
}

Register Emitter::new_register(std::string name) {
  thread.registers.push_back(std::move(name));
  return static_cast<Register>(thread.registers.size() - 1);
}

void Emitter::emit(Statement statement, std::string place, std::vector<Value> touches) {
  if (!flow.reachable) return;
  statement.site = std::make_shared<const jmm::Site>(
      jmm::Site{site.line, site.source, std::move(place), std::move(touches), site.constructs, site.book_keeping});
  const bool structure = statement.kind == Kind::Block || statement.kind == Kind::Break;
  acted = acted || (!structure && statement.kind != Kind::Compute);
  emitted += structure ? 0 : 1;
  flow.non_null.erase(statement.dst);
  flow.reachable = statement.kind != Kind::Fail;
  body_->push_back(std::move(statement));
}

Val Emitter::emit_value(Type type, Statement statement, std::string place, std::vector<Value> touches) {
  const Register dst = statement.dst = new_register();
  emit(std::move(statement), std::move(place), std::move(touches));
  return {std::move(type), Operand::of_register(dst), true};
}

Val Emitter::compute(Type type, Function function, Operand a, Operand b) {
  const isa::Type width = type.kind == Type::Boolean ? isa::Type::I64 : type.width();
  if (!a.is_register() && !b.is_register()) {
    return Val::constant(std::move(type), isa::evaluate(function, width, a.constant, b.constant));
  }
  return emit_value(std::move(type), {.function = function, .type = width, .a = a, .b = b});
}

Val Emitter::snapshot(Val value) {
  if (value.is_constant() || std::exchange(value.fresh, false)) return value;
  const bool non_null = flow.non_null.contains(value.operand.reg);
  value.operand = emit_value(value.type, {.a = value.operand}).operand;
  if (non_null) flow.non_null.insert(value.operand.reg);
  return value;
}

Test Emitter::test_of(const Val& value) const {
  if (value.fresh && !body_->empty()) {
    const Statement& last = body_->back();
    const bool made_it = last.kind == Kind::Compute && last.dst == value.operand.reg;
    if (made_it && jmm::is_comparison(last.function)) return {last.function, last.a, last.b};
  }
  return {Function::NotEqual, value.operand, {}};
}

int Emitter::declare(std::string name, Type type) {
  locals.push_back({std::move(name), std::move(type)});
  return static_cast<int>(locals.size() - 1);
}

Register Emitter::home_of(int local) {
  if (locals[local].home == isa::kNoRegister) locals[local].home = new_register(locals[local].name);
  return locals[local].home;
}

Val Emitter::load(int local) {
  if (locals[local].alias) return *locals[local].alias;
  if (const auto known = flow.locals.find(local); known != flow.locals.end())
    return Val::constant(locals[local].type, known->second);
  return {locals[local].type, settling ? Operand{} : Operand::of_register(home_of(local))};
}

void Emitter::store(int local, const Val& value) {
  flow.locals.erase(local);
  if (value.is_constant()) flow.locals[local] = value.operand.constant;
  if (settling) return;
  const Register home = home_of(local);
  const bool non_null = flow.non_null.contains(value.operand.reg);
  if (!redirect(value, home)) emit({.dst = home, .a = value.operand});
  if (non_null) flow.non_null.insert(home);
}

bool Emitter::redirect(const Val& value, Register reg) {
  if (!value.fresh || body_->empty() || body_->back().dst != value.operand.reg) return false;
  body_->back().dst = reg;
  flow.non_null.erase(reg);
  return true;
}

void Emitter::stop_settling() {
  if (!std::exchange(settling, false)) return;
  for (const auto& [local, value] : flow.locals) emit({.dst = home_of(local), .a = Operand::of_constant(value)});
}

void Emitter::initialize(Register reg, Value value) {
  if (value == 0) return;
  const Statement assignment{
      .dst = reg, .a = Operand::of_constant(value), .site = std::make_shared<const jmm::Site>(site)};
  thread.body.insert(thread.body.begin(), assignment);
}

Body Emitter::collect(const Code& code) {
  Body body;
  const auto redirected = set_for_now(body_, &body);
  try {
    if (code && flow.reachable) code();
  } catch (const Unreachable&) {
    flow.reachable = false;
  }
  return body;
}

void Emitter::append(Body body) { std::move(body.begin(), body.end(), std::back_inserter(*body_)); }

void Emitter::branch(const Test& test, const Code& then, const Code& otherwise) {
  if (!test.a.is_register() && !test.b.is_register()) {
    append(collect(isa::evaluate(test.function, isa::Type::I64, test.a.constant, test.b.constant) != 0 ? then
                                                                                                       : otherwise));
    return;
  }
  const Flow before = flow;
  const bool null_test = test.a.is_register() && test.b == Operand{};
  if (null_test && test.function == Function::NotEqual) flow.non_null.insert(test.a.reg);
  Body first = collect(then);
  const Flow after_first = std::exchange(flow, before);
  if (null_test && test.function == Function::Equal) flow.non_null.insert(test.a.reg);
  Body second = collect(otherwise);
  if (before.reachable) join_arms(test, std::move(first), after_first, std::move(second));
}

void Emitter::join_arms(const Test& test, Body then, const Flow& then_flow, Body otherwise) {
  flow.merge(then_flow);
  const auto reached = set_for_now(flow.reachable, true);
  emit({.kind = Kind::If,
        .function = test.function,
        .a = test.a,
        .b = test.b,
        .body = std::move(then),
        .otherwise = std::move(otherwise)});
}

void Emitter::block(const std::function<void(jmm::Label)>& code) {
  if (!flow.reachable) return;
  const jmm::Label label = ++labels_;
  exits_[label].reachable = false;
  Body body = collect([&] { code(label); });
  flow.merge(exits_.extract(label).mapped());
  restructure(body, label);
  if (std::none_of(body.begin(), body.end(), [label](const Statement& it) { return breaks(it, label); })) {
    append(std::move(body));
    return;
  }
  emit({.kind = Kind::Block, .label = label, .body = std::move(body)});
}

void Emitter::loop(bool counted, const std::function<void(jmm::Label)>& code) {
  if (!flow.reachable) return;
  const jmm::Label label = ++labels_;
  exits_[label].reachable = false;
  acted = true;
  Body body = collect([&] { code(label); });
  flow.reachable = true;
  emit({.kind = Kind::Loop, .counted = counted, .label = label, .body = std::move(body)});
  flow = std::move(exits_.extract(label).mapped());
}

void Emitter::jump(jmm::Label label) {
  exits_.at(label).merge(flow);
  emit({.kind = Kind::Break, .label = label});
  flow.reachable = false;
}

void Emitter::require_reachable() const {
  if (!flow.reachable) throw Unreachable{};
}

}  // namespace fenceline::input::java
