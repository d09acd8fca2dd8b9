#include <fmt/core.h>

#include <algorithm>

#include "sim/input/java/translator.h"

// Strings are never in simulated memory. One that is built at run time is a list of pieces, whose values stay in
// registers until the outcome is written out.
namespace fenceline::input::java {
namespace {

constexpr std::size_t kMaxStringBytes = 65536;

void append_literal(std::vector<Piece>& pieces, const std::string& text) {
  if (pieces.empty() || pieces.back().kind != Type::Void) pieces.emplace_back();
  pieces.back().text += text;
}

}  // namespace

std::string Translator::literal_of(const Val& string, const Node& at) {
  const Object* object = known(string);
  if (object == nullptr || !object->literal()) refuse(at, "this string must be known before the program runs");
  return *object->literal();
}

void Translator::append_text(std::vector<Piece>& pieces, Val value, const Node& at, const std::string& format) {
  if (value.type.kind == Type::Void) refuse(at, "this has no value to print");
  if (value.boxed != Type::Void) value = unboxed(value.named_as(library(box_name(value.boxed))), at);
  if (format.ends_with('f')) value = convert(value, {Type::Double}, at);
  if (format.ends_with('c')) value = convert(value, {Type::Char}, at, true);
  const auto has_own_text = [](const Object* object) {
    const auto methods = object->type.of == nullptr ? std::vector<Method>{} : object->type.of->methods("toString");
    return std::ranges::any_of(
        methods, [](const Method& it) { return it.owner->super != nullptr && it.parameters().children.empty(); });
  };
  if (value.type.is_reference() && !value.type.is("String")) {
    const std::vector<Object*> objects = targets(value);
    if (std::any_of(objects.begin(), objects.end(), has_own_text)) {
      const int shown = out().declare("", library("String"));
      out().branch(
          {isa::Function::NotEqual, value.operand, {}}, [&] { out().store(shown, call_on(value, "toString", {}, at)); },
          [&] { out().store(shown, value); });
      value = take(shown);
    }
  }
  append_as_it_is(pieces, value, format);
}

void Translator::append_as_it_is(std::vector<Piece>& pieces, const Val& value, const std::string& format) {
  const Value constant = value.operand.constant;
  if (!value.is_constant()) {
    pieces.push_back(keep(value));
    pieces.back().format = format;
  } else if (!value.type.is_reference()) {
    append_literal(pieces, primitive_text(value.type.kind, constant, format));
  } else if ((constant & kBoxKindMask) != 0) {
    append_literal(pieces,
                   primitive_text(static_cast<Type::Kind>(constant & kBoxKindMask), constant >> kBoxShift, format));
  } else if (const Object* object = heap.at(constant); object == nullptr || object->text.empty()) {
    append_literal(pieces, object == nullptr ? "null" : object->name.empty() ? object->type.name() : object->name);
  } else if (object->literal()) {
    append_literal(pieces, padded(*object->literal(), format));
  } else {
    for (const Piece& piece : object->text)
      piece.kind == Type::Void ? append_literal(pieces, piece.text) : pieces.push_back(piece);
  }
}

std::vector<Piece> Translator::format(const std::vector<Val>& arguments, const Node& at) {
  const std::string pattern = literal_of(arguments.at(0), at);
  std::vector<Piece> pieces;
  std::size_t next = 1;
  for (std::size_t from = 0; from < pattern.size();) {
    const std::size_t percent = std::min(pattern.find('%', from), pattern.size());
    append_literal(pieces, pattern.substr(from, percent - from));
    if (percent == pattern.size()) break;
    from = std::min(pattern.find_first_not_of("0123456789.,-+ #$", percent + 1), pattern.size()) + 1;
    const std::string conversion = pattern.substr(percent, from - percent);
    if (conversion == "%n" || conversion == "%%") {
      append_literal(pieces, conversion == "%n" ? "\n" : "%");
    } else if (is_known_format(conversion) && next < arguments.size()) {
      append_text(pieces, arguments[next++], at, conversion);
    } else {
      refuse(at, fmt::format(
                     "`{}` has no argument, or is none of %d, %x, %s, %b, %c and %f, with the flags - 0 , and a width",
                     conversion));
    }
  }
  return pieces;
}

Val Translator::string_of(std::vector<Piece> pieces, const Node& at) {
  std::size_t bytes = pieces.size();
  for (const Piece& piece : pieces) bytes += piece.text.size();
  if (bytes > kMaxStringBytes) refuse(at, fmt::format("a string may have at most {} bytes", kMaxStringBytes));
  if (pieces.empty() || (pieces.size() == 1 && pieces.front().kind == Type::Void))
    return string(pieces.empty() ? "" : pieces.front().text);
  wants_unrolling();
  if (!kept_loops_.empty() && (!assigned_name(at).empty() || frame.owner == library("StringBuilder").of))
    refuse(at, "a loop that adds to a string must run a known number of times, at most 64");
  Object& object = allocate(library("String"), kArrayHeaderBytes, at, false);
  if (std::exchange(object.text, pieces) != pieces) heap.object_changed();
  return Val::of(object);
}

Val Translator::copy_of_string(const Val& original, const Node& at) {
  const std::string literal = literal_of(original, at);
  Object& copy = allocate(original.type, kArrayHeaderBytes, at);
  copy.text = {{literal}};
  return Val::of(copy);
}

Val Translator::interned(Val value, const Node& at) {
  if (!value.type.is_reference()) return value;
  value.fresh = false;
  for (const Object* object : targets(value)) {
    if (!object->type.is("String")) continue;
    const std::optional<std::string> literal = object->literal();
    if (!literal && (value.is_constant() || object->held))
      refuse(at, "a string that is built from values of other threads can be printed, but not compared or measured");
    if (!literal || string(*literal).operand.constant == object->address) continue;
    const int result = out().declare("", value.type);
    out().branch(
        {isa::Function::Equal, value.operand, Val::of(*object).operand}, [&] { out().store(result, string(*literal)); },
        [&] { out().store(result, value); });
    value = take(result);
  }
  return value;
}

}  // namespace fenceline::input::java
