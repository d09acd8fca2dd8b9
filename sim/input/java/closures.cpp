#include <fmt/core.h>

#include <algorithm>

#include "sim/input/java/translator.h"

// Lambdas and method references, and the locals that they and inner classes capture.
namespace fenceline::input::java {
namespace {

/// Whether the name stands for a variable of the enclosing method; a class within may have one of its own.
bool uses_local(const Node& code, std::string_view name) {
  if (code.kind == Syntax::Name) return code.text == name;
  if (code.kind == Syntax::Members) return false;
  const bool selects = code.kind == Syntax::Member || code.kind == Syntax::Call || code.kind == Syntax::Reference;
  const Node* selector = selects ? &code[code.size() - (code.kind == Syntax::Call ? 2 : 1)] : nullptr;
  return std::ranges::any_of(code.children, [&](const Node& it) { return &it != selector && uses_local(it, name); });
}

}  // namespace

std::map<std::string_view, Val> Translator::captured_by(const Node& code) {
  std::map<std::string_view, Val> values;
  const auto mentions = [&](std::string_view name) {
    return code.contains([name](const Node& node) { return node.kind == Syntax::Name && node.text == name; });
  };
  if (const Object* self = frame.self ? known(*frame.self) : nullptr) {
    for (const auto& [name, value] : self->captures) {
      if (mentions(name)) values[name] = captured(*frame.self, name);
    }
  }
  for (const auto& [name, local] : frame.locals) {
    if (mentions(name)) values[name] = out().load(local);
  }
  if (frame.self) values["this"] = *frame.self;
  return values;
}

void Translator::capture(Object& object, int offset, const std::map<std::string_view, Val>& values) {
  std::map<std::string_view, Capture> captures;
  const int start = offset;
  for (const auto& [name, value] : values) {
    captures[name] = {value.type, value.is_constant() ? std::optional(value.operand.constant) : std::nullopt, offset};
    if (value.is_constant()) continue;
    const Value address = cell_of(object, offset, std::string(name), "", value.type);
    write({value.type, -1, Operand::of_constant(address), {}, {address}, jmm::Mode::Final, nullptr, std::string(name)},
          value);
    offset += kCaptureBytes;
  }
  if (offset != start)
    out().emit({.kind = jmm::Statement::Kind::Freeze, .mode = jmm::Mode::Freeze, .base = Val::of(object).operand});
  if (std::exchange(object.captures, captures) != captures) heap.object_changed();
}

Val Translator::captured(const Val& closure, std::string_view name) {
  const Object& object = *known(closure);
  const Capture& it = object.captures.at(name);
  if (it.constant) return Val::constant(it.type, *it.constant);
  return read({it.type,
               -1,
               closure.operand,
               Operand::of_constant(it.offset),
               {object.address + it.offset},
               jmm::Mode::Final,
               nullptr,
               std::string(name)});
}

void Translator::refuse_captured(int local) {
  const std::string& name = out().locals[local].name;
  if (name.empty()) refuse({}, "this cannot be assigned to");
  refuse({},
         fmt::format("`{}` is a local that a lambda uses, so Java lets nothing assign to it; make it a field", name));
}

Val Translator::function_object(const Node& node) {
  const bool is_lambda = node.kind == Syntax::Lambda;
  const Class* named = is_lambda ? nullptr : class_named(node[0]);
  std::map<std::string_view, Val> values;
  if (is_lambda) {
    values = captured_by(node[1]);
    for (const Node& parameter : node[0].children) values.erase(parameter.name());
    for (const auto& [name, local] : frame.locals) {
      if (values.contains(name) && uses_local(node[1], name)) out().locals[local].captured = true;
    }
  } else if (named == nullptr) {
    values["this"] = out().snapshot(evaluate(node[0]));
    require_non_null(values["this"], node[0].text);
  }
  // One that is only called by the thread that made it may be made again by a loop, as for `updateAndGet`.
  Object& object =
      allocate({Type::Reference}, kArrayHeaderBytes + static_cast<int>(values.size()) * kCaptureBytes, node, false);
  object.function = &node;
  object.context = frame.owner;
  object.bindings = frame.bindings;
  object.denotes = named;
  capture(object, kArrayHeaderBytes, values);
  return Val::constant({Type::Reference}, object.address);
}

}  // namespace fenceline::input::java
