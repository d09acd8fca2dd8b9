#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "models/isa/evaluate.h"
#include "sim/input/java/translator.h"

namespace fenceline::input::java {
namespace {

using isa::Function;

constexpr int kMaxNesting = 600;

bool has_assignment(const Node& code) {
  return code.contains([](const Node& node) { return !assigned_name(node).empty(); });
}

}  // namespace

Val Translator::evaluate(const Node& node) {
  out().require_reachable();
  const auto nested = set_for_now(nesting_, nesting_ + 1);
  if (nesting_ > kMaxNesting)
    refuse(node, fmt::format("with its calls inlined, nested deeper than the limit of {}", kMaxNesting));
  switch (node.kind) {
    case Syntax::Name:
    case Syntax::Member:
    case Syntax::Index: return read(place_of(node));
    case Syntax::Assign: return assignment(node);
    case Syntax::Conditional: return conditional(node);
    case Syntax::Prefix: return node[0].text.size() == 2 ? increment(node[1], node[0].text, false) : unary(node);
    case Syntax::Postfix: return increment(node[0], node[1].text, true);
    case Syntax::Cast: return convert(evaluate(node[1]), type_of(node[0]), node, true);
    case Syntax::Call: return call(node);
    case Syntax::New:
    case Syntax::NewArray: return new_object(node);
    case Syntax::Lambda:
    case Syntax::Reference: return function_object(node);
    case Syntax::Switch: return switch_on(node, true);
    case Syntax::ClassLiteral: {
      const Type named = type_of(node[0]);
      return named.of != nullptr ? Val::of(mirror_of(*named.of))
                                 : Val::of(heap.intern("class " + named.name(), library("Class")));
    }
    case Syntax::Binary: break;
    default: return literal(node);
  }
  const std::string_view sign = node[1].text;
  if (sign == "&&" || sign == "||") {
    const Type boolean{Type::Boolean};
    const int result = out().declare("", boolean);
    choose(
        node, [&] { out().store(result, Val::constant(boolean, 1)); },
        [&] { out().store(result, Val::constant(boolean, 0)); });
    return take(result);
  }
  Val left = evaluate(node[0]);
  if (sign == "instanceof") {
    const Type type = type_of(node[2][0]);
    left.fresh = false;
    if (node[2].size() > 1) bind(node[2].name(), type, left);
    return instance_of(left, type);
  }
  if (has_assignment(node[2])) left = out().snapshot(left);
  return binary(sign, left, evaluate(node[2]), node);
}

Val Translator::initial_value(const Node& node, const Type& type) {
  if (node.kind != Syntax::Elements) return convert(evaluate(node), type, node);
  if (type.kind != Type::Array) refuse(node, fmt::format("braces make an array, not {}", type.name()));
  Val array = new_array(type, static_cast<Value>(node.size()), node);
  for (std::size_t i = 0; i < node.size(); ++i) {
    const Val element = initial_value(node[i], type.arguments.front());
    write(element_place(array, Val::constant({Type::Int}, static_cast<Value>(i)), "element"), element);
  }
  return array;
}

std::vector<Val> Translator::evaluate_all(const Node& arguments, std::optional<Val>* receiver) {
  const bool unstable = has_assignment(arguments);
  if (unstable && receiver != nullptr && receiver->has_value()) *receiver = out().snapshot(**receiver);
  std::vector<Val> values;
  for (const Node& argument : arguments.children) {
    values.push_back(unstable ? out().snapshot(evaluate(argument)) : evaluate(argument));
    values.back().fresh = false;
  }
  return values;
}

Val Translator::assignment(const Node& node) {
  const std::string_view sign = node[1].text.substr(0, node[1].text.size() - 1);
  const bool is_named =
      node[0].kind == Syntax::Name || (node[0].kind == Syntax::Member && class_named(node[0][0]) != nullptr);
  if (is_named && sign.empty() && node[2].kind != Syntax::Elements) {
    const Val value = evaluate(node[2]);
    const Place place = place_of(node[0], &value.type);
    if (place.local >= 0 && out().locals[place.local].captured && out().locals[place.local].has_initializer)
      refuse_captured(place.local);
    if (place.field != nullptr && place.field->is_final && has_initial_value(*place.field->declarator))
      refuse(node, fmt::format("`{}` is final, and has its value already", node[0].text));
    Val stored = convert(value, place.type, node);
    write(place, stored);
    stored.fresh = false;
    return place.local >= 0 ? out().load(place.local) : stored;
  }
  Place place = place_of(node[0]);
  const bool unstable = has_assignment(node[2]);
  if (unstable) {
    place.base = out().snapshot({{Type::Long}, place.base}).operand;
    place.index = out().snapshot({{Type::Long}, place.index}).operand;
  }
  Val value;
  if (sign.empty()) {
    value = convert(evaluate(node[2]), place.type, node);
  } else {
    const Val old = unstable ? out().snapshot(read(place)) : read(place);
    value = convert(binary(sign, old, evaluate(node[2]), node), place.type, node, true);
  }
  write(place, value);
  value.fresh = false;
  return place.local >= 0 || result_local(place) >= 0 ? read(place) : value;
}

Val Translator::increment(const Node& operand, std::string_view sign, bool gives_old) {
  const Place place = place_of(operand);
  const Val old = gives_old ? out().snapshot(read(place)) : read(place);
  if (!unboxed(old, operand).type.is_numeric()) refuse(operand, fmt::format("`{}` needs a number", sign));
  Val value = convert(binary(sign.substr(1), old, Val::constant({Type::Int}, 1), operand), place.type, operand, true);
  write(place, value);
  value.fresh = false;
  return gives_old ? old : place.local >= 0 || result_local(place) >= 0 ? read(place) : value;
}

/// The type of code that does not run, as far as literals, casts and locals show it; else Void.
Type::Kind Translator::apparent_kind(const Node& node) {
  if (node.kind == Syntax::Number) return literal(node).type.kind;
  if (node.kind == Syntax::Prefix) return apparent_kind(node[1]);
  if (node.kind == Syntax::Binary && node[1].text.find_first_of("+-*/%") == 0)
    return std::max(apparent_kind(node[0]), apparent_kind(node[2]));
  Type type;
  if (node.kind == Syntax::Cast) type.kind = primitive_named(node[0].text).value_or(Type::Reference);
  if (node.kind == Syntax::String) type.kind = Type::Reference;
  for (const auto& [name, local] : frame.locals) {
    if (node.kind == Syntax::Name && name == node.text) type = out().locals[local].type;
  }
  return type.kind;
}

Val Translator::conditional(const Node& node) {
  const Test test = out().test_of(convert(evaluate(node[0]), {Type::Boolean}, node[0]));
  if (!test.a.is_register() && !test.b.is_register()) {
    const Val taken = evaluate(node[test.a.constant != 0 ? 1 : 2]);
    const Type other{apparent_kind(node[test.a.constant != 0 ? 2 : 1])};
    const bool widens =
        taken.type.is_numeric() && other.is_numeric() && other.kind > std::max(taken.type.kind, Type::Int);
    return widens ? convert_primitive(taken, other.kind) : taken;
  }

  // The type is known only once both arms are, so each is finished in a second go.
  struct Arm {
    Val value{{Type::Null}};
    jmm::Body body;
    Flow flow;
  };
  std::array<Arm, 2> arms;
  const Flow before = out().flow;
  for (std::size_t i = 0; i < arms.size(); ++i) {
    out().flow = before;
    const Function non_null = i == 0 ? Function::NotEqual : Function::Equal;
    if (test.function == non_null && test.b == Operand{}) out().flow.non_null.insert(test.a.reg);
    arms.at(i).body = out().collect([&] { arms.at(i).value = evaluate(node[i + 1]); });
    arms.at(i).flow = out().flow;
  }
  const auto kind_of = [](const Val& it) { return primitive_of_box(it.type).value_or(it.type.kind); };
  const Type& first = arms[arms[0].flow.reachable ? 0 : 1].value.type;
  const Type& second = arms[arms[1].flow.reachable ? 1 : 0].value.type;
  const auto [narrower, wider] = std::minmax({kind_of(arms[0].value), kind_of(arms[1].value)});
  Type type = library("Object");
  if (first == second || (first.is_reference() && unit.classes.is_subtype(second, first))) {
    type = first;
  } else if (wider < Type::Null) {
    const Val& widest = arms[kind_of(arms[0].value) == wider ? 0 : 1].value;
    const bool fits = widest.type.kind == Type::Int && widest.is_constant() &&
                      isa::narrow(Type{narrower}.width(), widest.operand.constant) == widest.operand.constant;
    type = {narrower == wider || fits ? narrower : std::max(wider, Type::Int)};
  } else if (second.is_reference() && unit.classes.is_subtype(first, second)) {
    type = second;
  } else if (wider == Type::Null) {
    type = library(box_name(narrower));
  }
  const int result = out().declare("", type);
  for (Arm& arm : arms) {
    out().flow = arm.flow;
    if (!arm.flow.reachable) continue;
    arm.body = out().collect([&] {
      out().append(std::move(arm.body));
      out().store(result, convert(arm.value, type, node));
    });
    arm.flow = out().flow;
  }
  out().join_arms(test, std::move(arms[0].body), arms[0].flow, std::move(arms[1].body));
  return take(result);
}

Val Translator::is_one_of(const Val& reference, const std::vector<Object*>& objects) {
  const Type boolean{Type::Boolean};
  Val found = Val::constant(boolean, 0);
  for (const Object* object : objects) {
    const Val same = out().compute(boolean, Function::Equal, reference.operand, Operand::of_constant(object->address));
    found = found.operand == Operand{} ? same : out().compute(boolean, Function::Or, found.operand, same.operand);
  }
  return found;
}

Val Translator::instance_of(const Val& value, const Type& type) {
  const Type boolean{Type::Boolean};
  if (unit.classes.is_subtype(value.type, type)) return out().compute(boolean, Function::NotEqual, value.operand, {});
  Val found = is_one_of(value, targets({type, value.operand}));
  for (auto kind = Type::Boolean; kind <= Type::Int; kind = static_cast<Type::Kind>(kind + 1)) {
    if (!type.is(box_name(kind)) && !(type.is("Number") && kind != Type::Boolean && kind != Type::Char)) continue;
    const Val tag = out().compute({Type::Long}, Function::And, value.operand, Operand::of_constant(kBoxKindMask));
    const Val same = out().compute(boolean, Function::Equal, tag.operand, Operand::of_constant(kind));
    found = found.operand == Operand{} ? same : out().compute(boolean, Function::Or, found.operand, same.operand);
  }
  return found;
}

}  // namespace fenceline::input::java
