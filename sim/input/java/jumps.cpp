#include <fmt/core.h>

#include <algorithm>

#include "sim/input/java/translator.h"

// All that leaves a statement early: break, continue, return, yield and exceptions, with the `finally` blocks and
// monitor exits on the way.
namespace fenceline::input::java {
namespace {

using isa::Function;
using Kind = jmm::Statement::Kind;

}  // namespace

void Translator::jump_statement(const Node& node) {
  if (node.kind == Syntax::Throw) {
    const Val exception = out().snapshot(evaluate(node[0]));
    require_non_null(exception, node[0].text);
    return for_each_target(exception, [&](Object& object) { throw_object(object); });
  }
  const bool yields = node.kind == Syntax::Yield || node.kind == Syntax::Evaluate;
  const bool carries = yields || node.kind == Syntax::Return;
  const std::string_view label = carries || node.children.empty() ? "" : node[0].text;
  const auto is_target = [&](std::size_t i) {
    const Control& it = controls_[i];
    if (carries) return it.kind == (yields ? Control::Kind::Yield : Control::Kind::Method);
    if (label.empty())
      return it.kind == Control::Kind::Loop || (it.kind == Control::Kind::Switch && node.kind == Syntax::Break);
    const Control& named = node.kind == Syntax::Break || i == 0 ? it : controls_[i - 1];
    return named.kind == Control::Kind::Labeled && named.node->name() == label &&
           (node.kind == Syntax::Break || it.kind == Control::Kind::Loop);
  };
  std::size_t depth = controls_.size();
  while (depth > 0 && !is_target(depth - 1) && controls_[depth - 1].kind != Control::Kind::Method) --depth;
  if (depth == 0 && node.kind == Syntax::Return && node.children.empty())
    return leave_to(0, [&] { out().jump(running_->end); });
  if (depth == 0 || !is_target(depth - 1)) refuse(node, fmt::format("`{}` has nothing to leave", one_line(node.text)));

  const int result = controls_[depth - 1].local;
  const jmm::Label target = node.kind == Syntax::Continue ? controls_[depth - 1].next : controls_[depth - 1].exit;
  if (carries && !node.children.empty()) {
    const Val value = evaluate(node[0]);
    Type& type = out().locals[result].type;
    if (yields && type.kind == Type::Void) type = value.type.kind == Type::Null ? library("Object") : value.type;
    out().store(result, convert(value, Type(type), node));
  }
  leave_to(depth, [&] { out().jump(target); });
}

void Translator::leave_to(std::size_t depth, const Code& then) {
  const auto restored = set_for_now(controls_, controls_);
  while (controls_.size() > depth && out().flow.reachable) {
    const Control control = std::move(controls_.back());
    controls_.pop_back();
    if (control.kind == Control::Kind::Monitor) control.leave();
    if (control.kind != Control::Kind::Finally) continue;
    const auto there = set_for_now(frame, control.frame);
    statement((*control.node)[0]);
  }
  if (out().flow.reachable) then();
}

void Translator::try_statement(const Node& node) {
  if (node.find(Syntax::Resources) != nullptr)
    refuse(node, "`try` with resources is not in the Java that fenceline runs");
  const std::vector<const Node*> clauses = node.all(Syntax::Catch);
  const Node* finally = node.find(Syntax::Finally);
  std::vector<Control> handlers(clauses.size());

  // The first clause's block is innermost. A clause that nothing throws to is never reached, so never translated.
  const std::function<void(std::size_t, jmm::Label)> guard = [&](std::size_t count, jmm::Label end) {
    if (count == 0) {
      const std::size_t size = controls_.size();
      controls_.insert(controls_.end(), handlers.rbegin(), handlers.rend());
      const AtExit left([&] { controls_.resize(size); });
      statement(node[0]);
      return out().jump(end);
    }
    const Node& clause = *clauses[count - 1];
    Control& handler = handlers[count - 1];
    for (const Node* type : clause.all(Syntax::Type)) {
      // Nothing can throw a class that neither the program nor the library has.
      if (unit.classes.find(type->name(), frame.owner) != nullptr) handler.caught.push_back(type_of(*type));
    }
    handler.kind = Control::Kind::Catch;
    handler.node = &node;
    handler.local = out().declare("", handler.caught.size() == 1 ? handler.caught.front() : library("Throwable"));
    out().block([&](jmm::Label entry) {
      handler.exit = entry;
      guard(count - 1, end);
    });
    const auto locals = scope();
    frame.locals.emplace_back(clause.name(), handler.local);
    statement(clause.back());
    out().jump(end);
  };
  out().block([&](jmm::Label end) {
    const auto covered = entering(
        {.kind = finally == nullptr ? Control::Kind::Catch : Control::Kind::Finally, .node = finally, .frame = frame});
    guard(clauses.size(), end);
  });
  if (finally != nullptr) statement((*finally)[0]);
}

const Control* Translator::handler_of(const Type& exception) const {
  const auto catches = [&](const Control& it) {
    return std::ranges::any_of(it.caught, [&](const Type& type) { return exception.of->extends(type.of); });
  };
  const auto handler = std::find_if(controls_.rbegin(), controls_.rend(), catches);
  return handler == controls_.rend() ? nullptr : &*handler;
}

void Translator::throw_object(Object& exception, const std::string& cause) {
  if (const Control* handler = handler_of(exception.type)) {
    if (!std::exchange(exception.held, true)) heap.object_changed();
    const int local = handler->local;
    const jmm::Label entry = handler->exit;
    return leave_to(static_cast<std::size_t>(handler - controls_.data()) + 1, [&] {
      out().store(local, Val::of(exception));
      out().jump(entry);
    });
  }
  const Field* field = library("Throwable").of->field("message");
  const Object* message = heap.at(heap.cell(field_place(Val::of(exception), *field, "").touches.front()).initial);
  const std::string detail = message == nullptr ? cause : message->literal().value_or("");
  const jmm::Site thrown = out().site;
  leave_to(0, [&] {
    const auto there = set_for_now(out().site, thrown);
    stop_if_exited(Kind::Update);
    out().emit({.kind = Kind::Fail}, exception.type.name() + (detail.empty() ? "" : ": " + detail));
  });
}

void Translator::raise_if(const Test& test, std::string_view exception, const std::string& cause,
                          const std::vector<std::variant<std::string, Val>>& message) {
  out().branch(test, [&] {
    const Type type = library(exception);
    Object& object = allocate(type, type.of->instance_bytes, *type.of->node, false);
    if (!message.empty() && handler_of(type) != nullptr) {
      std::vector<Piece> pieces;
      for (const auto& part : message) {
        const auto* words = std::get_if<std::string>(&part);
        append_as_it_is(pieces, words != nullptr ? string(*words) : std::get<Val>(part).named_as({Type::Int}));
      }
      const Place detail = field_place(Val::of(object), *library("Throwable").of->field("message"), "");
      heap.cell(detail.touches.front()).initial = string_of(std::move(pieces), *type.of->node).operand.constant;
    }
    throw_object(object, cause);
  });
  out().require_reachable();
}

void Translator::require_non_null(const Val& value, std::string_view what) {
  if (value.is_constant() ? value.operand.constant != 0 : out().flow.non_null.contains(value.operand.reg)) return;
  const std::string cause = fmt::format("{} is null", one_line(what));
  raise_if({Function::Equal, value.operand, {}}, "NullPointerException", cause, {cause});
}

Val Translator::holds_monitor(const Val& monitor) {
  // Blocks nest, so the monitors that this thread holds are the enclosing blocks'.
  Val held = Val::constant({Type::Boolean}, 0);
  for (const Control& outer : controls_) {
    if (outer.kind != Control::Kind::Monitor || held.operand == Operand::of_constant(1)) continue;
    const Val same = outer.monitor.operand == monitor.operand
                         ? Val::constant(held.type, 1)
                         : out().compute(held.type, Function::Equal, outer.monitor.operand, monitor.operand);
    held = same.operand == Operand::of_constant(1) ? same
                                                   : out().compute(held.type, Function::Or, held.operand, same.operand);
  }
  return held;
}

void Translator::synchronize(const Val& monitor, const Node& at, const std::string& name, const Code& body) {
  const bool has_no_header = known(monitor) != nullptr && known(monitor)->first == 0;  // a scenario's array
  if (!monitor.type.is_reference() || primitive_of_box(monitor.type) || has_no_header ||
      (monitor.operand.constant & kBoxKindMask) != 0) {
    refuse(at, fmt::format("`synchronized` needs an object of its own, not {}{}", monitor.type.name(),
                           unit.is_scenario ? "; a string will do, as in `synchronized (\"lock\")`" : ""));
  }
  require_non_null(monitor, name);
  Place word{{Type::Int}, -1, monitor.operand, {}, {}, jmm::Mode::MonitorExit, nullptr, name};
  for (const Object* object : targets(monitor)) word.touches.push_back(cell_of(*object, 0, "monitor", "", word.type));

  const Test outermost{Function::Equal, holds_monitor(monitor).operand, {}};
  out().branch(outermost, [&] {
    access({.kind = Kind::Lock, .mode = jmm::Mode::MonitorEnter, .a = Operand::of_constant(1)}, word);
  });
  const Code leave = [&, line = at.line + static_cast<int>(std::count(at.text.begin(), at.text.end(), '\n'))] {
    const auto closing = set_for_now(out().site, jmm::Site{at.line == 0 ? out().site.line : line, "} // synchronized"});
    out().branch(outermost, [&] { access({.kind = Kind::Write, .mode = jmm::Mode::MonitorExit}, word); });
  };
  {
    const auto inside = entering({.kind = Control::Kind::Monitor, .leave = leave, .monitor = monitor});
    body();
  }
  leave();
}

}  // namespace fenceline::input::java
