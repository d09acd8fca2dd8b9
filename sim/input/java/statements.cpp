#include <fmt/core.h>

#include <algorithm>

#include "sim/input/java/translator.h"

namespace fenceline::input::java {
namespace {

constexpr std::size_t kMaxStatements = 10000;
constexpr std::size_t kMaxRegisters = 20000;
constexpr std::size_t kMaxSteps = 2000000;

/// A compound statement up to its body.
std::string_view heading(const Node& node) {
  switch (node.kind) {
    case Syntax::If:
    case Syntax::While:
    case Syntax::Synchronized: return {node.text.begin(), node[1].text.begin()};
    case Syntax::For:
    case Syntax::ForEach: return {node.text.begin(), node.back().text.begin()};
    case Syntax::Do: return {node[0].text.end(), node.text.end()};
    case Syntax::Switch: return node.text.substr(0, node.text.find('{'));
    default: return node.text;
  }
}

}  // namespace

void Translator::statements(const Node& block, std::size_t first) {
  const auto locals = scope();
  for (std::size_t i = first; i < block.size(); ++i) statement(block[i]);
}

void Translator::statement(const Node& node) {
  if (!out().flow.reachable) return;
  if (out().emitted > kMaxStatements || out().thread.registers.size() > kMaxRegisters) {
    refuse(node,
           fmt::format("with its calls inlined, this thread is longer than the limit of {} steps", kMaxStatements));
  }
  if (++steps_ > kMaxSteps)
    refuse(node, fmt::format("setting up takes more than the limit of {} statements", kMaxSteps));
  if (node.kind == Syntax::Block) return statements(node);
  if (node.kind == Syntax::Try) return try_statement(node);
  const auto here = standing_at(node, heading(node));
  switch (node.kind) {
    case Syntax::Variables: return declare_locals(node);
    case Syntax::Class: unit.classes.declare(node, frame.owner, true); return;
    case Syntax::If: return if_statement(node);
    case Syntax::Switch: switch_on(node, false); return;
    case Syntax::While:
    case Syntax::Do:
    case Syntax::For:
    case Syntax::ForEach: return loop_statement(node);
    case Syntax::Synchronized:
      return synchronize(out().snapshot(evaluate(node[0])), node, one_line(node[0].text), [&] { statement(node[1]); });
    case Syntax::Assert: return assert_statement(node);
    case Syntax::Labeled:
      return out().block([&](jmm::Label exit) {
        const auto labeled = entering({Control::Kind::Labeled, exit, 0, &node});
        statement(node[1]);
      });
    case Syntax::Evaluate: break;
    default: return jump_statement(node);
  }
  const Node& expression = node[0];
  if (unit.is_scenario && expression.kind == Syntax::Name && barrier(expression.text)) return;
  if (assigned_name(expression).empty() && expression.kind != Syntax::Call && expression.kind != Syntax::New) {
    refuse(node,
           fmt::format("`{}` is not a statement{}", one_line(expression.text),
                       unit.is_scenario && expression.kind == Syntax::Name
                           ? "; the barriers are LoadLoad, LoadStore, StoreLoad, StoreStore, Acquire, Release and Full"
                           : ""));
  }
  perform(expression);
}

void Translator::perform(const Node& expression) {
  // The old value of `i++` is not wanted here.
  expression.kind == Syntax::Postfix ? increment(expression[0], expression[1].text, false) : evaluate(expression);
}

int Translator::bind(std::string_view name, const Type& type, const Val& value, bool may_be_assigned) {
  const int local = out().declare(frame.in_library() ? "" : std::string(name), type);
  frame.locals.emplace_back(name, local);
  if (may_be_assigned) {
    out().store(local, value);
  } else {
    out().locals[local].alias = value.named_as(type);
  }
  return local;
}

void Translator::declare_locals(const Node& node) {
  const Node& declared = *node.find(Syntax::Type);
  if (node.has_modifier("volatile")) refuse(node, "only a field can be volatile: no other thread sees a local");
  for (const Node* declarator : node.all(Syntax::Declarator)) {
    const std::string_view name = declarator->name();
    if (variables.contains(name))
      refuse(node, fmt::format("`{}` is a shared variable; a local needs another name", name));
    int local = 0;
    if (has_initial_value(*declarator)) {
      const Node& given = declarator->back();
      const Val value = declared.text == "var" ? evaluate(given) : initial_value(given, type_of(declared, declarator));
      if (!frame.in_library()) name_object(value, name, nullptr);
      local = bind(name, value.type, value);
      out().locals[local].has_initializer = true;
    } else {
      local = out().declare(std::string(name), type_of(declared, declarator));
      frame.locals.emplace_back(name, local);
    }
    if (depth_ <= (unit.is_scenario ? 0 : 1)) running_->outermost.push_back(local);
  }
}

void Translator::assert_statement(const Node& node) {
  choose(node[0], {}, [&] {
    if (node.size() == 1) return raise_if({isa::Function::Equal, {}, {}}, "AssertionError", one_line(node[0].text), {});
    std::vector<Piece> message;
    append_text(message, evaluate(node[1]), node);
    throw_object(*known(construct(library("AssertionError"), {string_of(std::move(message), node)}, node)));
  });
}

void Translator::if_statement(const Node& node) {
  choose(
      node[0], [&] { statement(node[1]); }, node.size() > 2 ? [&] { statement(node[2]); } : Code());
}

void Translator::choose(const Node& condition, const Code& then, const Code& otherwise) {
  out().block([&](jmm::Label end) {
    out().block([&](jmm::Label other) {
      when(condition, false, [&] { out().jump(otherwise ? other : end); });
      if (then && out().flow.reachable) then();
      if (otherwise) out().jump(end);
    });
    if (otherwise && out().flow.reachable) otherwise();
  });
}

void Translator::when(const Node& condition, bool sense, const Code& jump) {
  if (!out().flow.reachable) return;
  if (condition.kind == Syntax::Prefix && condition[0].text == "!") return when(condition[1], !sense, jump);
  const std::string_view sign = condition.kind == Syntax::Binary ? condition[1].text : "";
  if (sign == (sense ? "||" : "&&")) {
    when(condition[0], sense, jump);
    when(condition[2], sense, jump);
  } else if (sign == (sense ? "&&" : "||")) {
    out().block([&](jmm::Label skip) {
      when(condition[0], !sense, [&] { out().jump(skip); });
      when(condition[2], sense, jump);
    });
  } else {
    const Test test = out().test_of(convert(evaluate(condition), {Type::Boolean}, condition));
    out().branch(sense ? test : !test, jump);
  }
}

Val Translator::take(int local) {
  out().require_reachable();
  if (out().locals[local].type.kind == Type::Void) return {};
  Val value = out().load(local);
  out().flow.locals.erase(local);
  return value;
}

}  // namespace fenceline::input::java
