#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "models/isa/evaluate.h"
#include "sim/input/java/translator.h"

// Java's operators and conversions.
namespace fenceline::input::java {
namespace {

using isa::Function;

struct Operator {
  std::string_view sign;
  Function integer;
  Function real = Function::First;  ///< none
  bool swapped = false;             ///< for reals
};

constexpr Operator kOperators[] = {
    {"+", Function::Add, Function::FloatAdd},
    {"-", Function::Subtract, Function::FloatSubtract},
    {"*", Function::Multiply, Function::FloatMultiply},
    {"/", Function::Divide, Function::FloatDivide},
    {"%", Function::Remainder, Function::FloatRemainder},
    {"&", Function::And},
    {"|", Function::Or},
    {"^", Function::Xor},
    {"<<", Function::ShiftLeft},
    {">>", Function::ShiftRight},
    {">>>", Function::ShiftRightUnsigned},
    {"==", Function::Equal, Function::FloatEqual},
    {"!=", Function::NotEqual, Function::FloatEqual},
    {"<", Function::Less, Function::FloatLess},
    {"<=", Function::LessEqual, Function::FloatLessEqual},
    {">", Function::Greater, Function::FloatLess, true},
    {">=", Function::GreaterEqual, Function::FloatLessEqual, true},
};

bool widens(Type::Kind from, Type::Kind to) { return from == to || (from < to && to != Type::Char); }

}  // namespace

Val Translator::unary(const Node& node) {
  const std::string_view sign = node[0].text;
  const Val value = unboxed(evaluate(node[1]), node);
  if (sign == "!") {
    const Test test = !out().test_of(convert(value, {Type::Boolean}, node));
    return out().compute({Type::Boolean}, test.function, test.a, test.b);
  }
  const auto integer = [](Value number) { return Val::constant({Type::Int}, number); };
  if (sign == "~") return binary("^", value, integer(-1), node);
  if (sign == "+" && value.type.is_numeric()) return convert_primitive(value, std::max(value.type.kind, Type::Int));
  return value.type.is_real() ? binary("*", value, integer(-1), node) : binary("-", integer(0), value, node);
}

Val Translator::binary(std::string_view sign, Val left, Val right, const Node& at) {
  const Type boolean{Type::Boolean};
  if (sign == "+" && (left.type.is("String") || right.type.is("String"))) {
    std::vector<Piece> pieces;
    append_text(pieces, left, at);
    append_text(pieces, right, at);
    return string_of(std::move(pieces), at);
  }
  const Operator& found =
      *std::find_if(std::begin(kOperators), std::end(kOperators), [&](auto& it) { return it.sign == sign; });
  const Function function = found.integer;
  const bool equality = function == Function::Equal || function == Function::NotEqual;
  if (equality && left.type.is_reference() && right.type.is_reference()) {
    return out().compute(boolean, function, left.operand, right.operand);
  }
  left = unboxed(left, at);
  right = unboxed(right, at);
  const bool logical = equality || (function >= Function::And && function <= Function::Xor);
  if (logical && left.type == boolean && right.type == boolean)
    return out().compute(boolean, function, left.operand, right.operand);

  const bool shifts = function >= Function::ShiftLeft && function <= Function::ShiftRightUnsigned;
  const Type type{std::max({Type::Int, left.type.kind, shifts ? Type::Int : right.type.kind})};
  if (!left.type.is_numeric() || !right.type.is_numeric() ||
      (found.real == Function::First && (type.is_real() || right.type.is_real()))) {
    refuse(at, fmt::format("`{}` cannot take {} and {}", sign, left.type.name(), right.type.name()));
  }
  Operand a = convert_primitive(left, type.kind).operand;
  Operand b = shifts ? right.operand : convert_primitive(right, type.kind).operand;
  const bool compares = function >= Function::Equal;
  if (!type.is_real()) {
    if (function == Function::Divide || function == Function::Remainder) {
      raise_if({Function::Equal, b, {}}, "ArithmeticException", "/ by zero", {"/ by zero"});
    }
    return out().compute(compares ? boolean : type, function, a, b);
  }
  if (found.swapped) std::swap(a, b);
  Val result = out().compute(compares ? boolean : type, found.real, a, b);
  if (function == Function::NotEqual) return out().compute(boolean, Function::Equal, result.operand, {});
  return result.type.kind == Type::Float ? out().compute(type, Function::RoundToSingle, result.operand) : result;
}

Val Translator::convert_primitive(Val value, Type::Kind kind) {
  const Type type{kind};
  const Type::Kind from = value.type.kind;
  if (type.is_real()) {
    if (!value.type.is_real()) value = out().compute(type, Function::ToFloat, value.operand);
    if (kind == Type::Float && from != kind) value = out().compute(type, Function::RoundToSingle, value.operand);
  } else if (value.type.is_real()) {
    return convert_primitive(out().compute({std::max(kind, Type::Int)}, Function::ToInteger, value.operand), kind);
  } else if (!widens(from, kind)) {
    value = out().compute(type, Function::First, value.operand);
  }
  value.type = type;
  return value;
}

Val Translator::box(const Val& value, const Node& at) {
  const Type::Kind kind = value.type.kind;
  const Type type = library(box_name(kind));
  if (kind <= Type::Int) {
    const Val shifted = out().compute(type, Function::ShiftLeft, value.operand, Operand::of_constant(kBoxShift));
    Val tagged = out().compute(type, Function::Or, shifted.operand, Operand::of_constant(kind));
    tagged.boxed = kind;
    return tagged;
  }
  // The wider ones leave no room for a tag, so they are objects, as in Java.
  const Field& field = *type.of->field("value");
  if (value.is_constant()) {
    const std::string digits = primitive_text(kind, value.operand.constant);
    Object& object = heap.intern(type.name() + "\x01" + digits, type);
    object.text = {{digits}};
    heap.cell(field_place(Val::of(object), field, "").touches.front()).initial = value.operand.constant;
    return Val::of(object);
  }
  Object& object = allocate(type, type.of->instance_bytes, at);
  object.text = {keep({value.type, value.operand})};
  write(field_place(Val::of(object), field, "box"), value);
  out().emit({.kind = jmm::Statement::Kind::Freeze, .mode = jmm::Mode::Freeze, .base = Val::of(object).operand});
  return Val::of(object);
}

Val Translator::unboxed(Val value, const Node& at) {
  const auto kind = primitive_of_box(value.type);
  if (!kind) return value;
  value.fresh = false;
  if (value.boxed == Type::Void)
    require_non_null(value, at.line == 0 ? "a boxed value" : fmt::format("a value in `{}`", one_line(at.text)));
  if (*kind > Type::Int) return read(field_place(value, *value.type.of->field("value"), "box"));
  Val bare = out().compute({Type::Long}, Function::ShiftRight, value.operand, Operand::of_constant(kBoxShift));
  bare.type = {*kind};
  return bare;
}

Val Translator::convert(Val value, const Type& type, const Node& at, bool cast) {
  const Type from = value.type;
  const auto mismatch = [&] { refuse(at, fmt::format("{} is given where {} is needed", from.name(), type.name())); };
  if (from.kind == Type::Void || type.kind == Type::Void) mismatch();
  if (!type.is_reference()) {
    if (from.is("Object") || from.is("Number")) value = convert(value, library(box_name(type.kind)), at, true);
    value = unboxed(value, at);
    if (value.type.kind == type.kind) return value;
    if (!value.type.is_numeric() || !type.is_numeric()) mismatch();
    const bool fits = value.is_constant() && value.type.kind <= Type::Int &&
                      isa::narrow(type.width(), value.operand.constant) == value.operand.constant;
    if (!cast && !fits && !widens(value.type.kind, type.kind)) mismatch();
    return convert_primitive(value, type.kind);
  }
  if (!from.is_reference()) {
    if (const auto kind = primitive_of_box(type)) value = convert(value, {*kind}, at, cast);
    value = box(value, at);
    if (!unit.classes.is_subtype(value.type, type)) mismatch();
  } else if (from.kind == Type::Reference && from.of == nullptr) {
    if (type.of == nullptr || !type.of->is_interface) mismatch();
    Object& function = *known(value);
    if (std::exchange(function.type, type) != type) heap.object_changed();
  } else if (cast && !frame.in_library() && !unit.classes.is_subtype(from, type)) {
    value.fresh = false;
    out().branch({Function::NotEqual, value.operand, {}}, [&] {
      const std::string cause = "not " + type.name();
      raise_if(!out().test_of(instance_of(value, type)), "ClassCastException", cause, {cause});
    });
    out().require_reachable();
  } else if (!frame.in_library() && !unit.classes.is_subtype(from, type) && !unit.classes.is_subtype(type, from)) {
    mismatch();  // the other way round is let pass, since type arguments are not always inferred
  }
  const auto is_thread = [&](const Type& it) { return it.of != nullptr && it.of->extends(library("Thread").of); };
  if (!frame.in_library() && from.of != type.of && is_thread(from) && !is_thread(type))
    heap.establish(knowledge_.threads_are_tasks);
  // An object that was made with `<>` learns its type arguments from the first variable that takes it.
  Object* object = type.arguments.empty() ? nullptr : known(value);
  const Node* variables =
      object == nullptr || object->type.of == nullptr ? nullptr : object->type.of->node->find(Syntax::TypeParameters);
  if (variables != nullptr && object->type.arguments.empty() &&
      variables->all(Syntax::Name).size() == type.arguments.size()) {
    object->type.arguments = type.arguments;
  }
  value.type = type;
  return value;
}

}  // namespace fenceline::input::java
