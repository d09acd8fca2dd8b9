#include <fmt/core.h>

#include <algorithm>

#include "sim/input/java/translator.h"
#include "sim/input/suggestion.h"

// What a name, a field access or an array access refers to.
namespace fenceline::input::java {

using isa::Function;

Place Translator::constant_place(const Val& value) {
  const int local = out().declare("", value.type);
  out().locals[local].alias = value.named_as(value.type);
  return {value.type, local};
}

std::vector<const Class*> Translator::static_imports(std::string_view member) {
  std::vector<const Class*> found;
  for (const std::string_view imported : unit.static_imports) {
    if (simple_name(imported) != member && !imported.ends_with('*')) continue;
    if (const Class* from = unit.classes.find(imported.substr(0, imported.rfind('.')), nullptr)) found.push_back(from);
  }
  return found;
}

Val Translator::enclosing_instance(const Class* wanted, const Node& at) {
  std::optional<Val> instance = frame.self;
  for (const Class* around = frame.owner; instance && around != wanted; around = around->outer) {
    const Object* inner = known(*instance);
    if (inner == nullptr || !inner->captures.contains("this") || around->outer == nullptr) {
      instance.reset();
    } else {
      instance = captured(*instance, "this");
    }
  }
  if (!instance)
    refuse(at, fmt::format("there is no instance of {} here", wanted == nullptr ? "any class" : wanted->name));
  if (!instance->is_constant()) out().flow.non_null.insert(instance->operand.reg);
  if (!wanted->is_interface && instance->type.of != wanted)
    instance->type = unit.classes.as_ancestor(instance->type, wanted);
  return *instance;
}

std::optional<Place> Translator::find_name(std::string_view name) {
  const auto local = [&](int index) { return Place{out().locals[index].type, index}; };
  for (auto each = frame.locals.rbegin(); each != frame.locals.rend(); ++each) {
    if (each->first == name) return local(each->second);
  }
  if (frame.in_library() && frame.self && frame.owner->is_interface) {
    // The library's interfaces share code between classes, and name the fields of whichever implements them.
    for (const Class* each = frame.self->type.of; each != nullptr; each = each->super) {
      if (const Field* field = each->library ? each->field(name) : nullptr)
        return field_place(*frame.self, *field, subject_);
    }
  }
  for (const Class* around = frame.owner; around != nullptr; around = around->outer) {
    if (const Field* field = unit.classes.complete(around)->field(name)) {
      const Val holder = field->is_static ? Val{} : enclosing_instance(around, {});
      return field_place(holder, *field, frame.in_library() ? subject_ : std::string(name));
    }
    if (around != frame.owner || !frame.self) continue;
    if (const Object* self = known(*frame.self); self != nullptr && self->captures.contains(name)) {
      return constant_place(captured(*frame.self, name));
    }
  }
  if (frame.in_library()) return std::nullopt;
  if (const auto found = variables.find(name); found != variables.end()) return found->second;
  if (const auto found = constants.find(name); found != constants.end()) return constant_place(found->second);
  if (const auto found = running_->undeclared.find(std::string(name)); found != running_->undeclared.end()) {
    return local(found->second);
  }
  for (const Class* from : static_imports(name)) {
    if (const Field* field = from->field(name)) return field_place({}, *field, std::string(name));
  }
  return std::nullopt;
}

const Class* Translator::class_named(const Node& node) {
  const Node* head = &node;
  while (head->kind == Syntax::Member) head = &(*head)[0];
  if (head->kind != Syntax::Name || head->text == "this" || head->text == "super") return nullptr;
  bool is_variable = false;
  const Flow flow = out().flow;
  out().collect([&] { is_variable = find_name(head->text).has_value(); });  // only looking: what it emits is dropped
  out().flow = flow;
  return is_variable ? nullptr : unit.classes.find(node.text, frame.owner);
}

Place Translator::place_of(const Node& node, const Type* first_assigned) {
  const std::string spelt = frame.in_library() ? subject_ : one_line(node.text);
  // A condition has names such as `reader.r0` and `a[1]`.
  if (const auto found = constants.find(node.text); found != constants.end() && node.kind != Syntax::Name) {
    return constant_place(found->second);
  }
  if (node.kind == Syntax::Index) {
    const Val array = evaluate(node[0]);
    if (array.type.kind != Type::Array) refuse(node, fmt::format("`{}` is no array", one_line(node[0].text)));
    const Val index = convert(evaluate(node[1]), {Type::Int}, node[1]);
    require_non_null(array, node[0].text);
    return element_place(array, index, spelt);
  }
  if (node.kind == Syntax::Member) {
    const std::string_view name = node[1].text;
    const Class* named = class_named(node[0]);
    if (named != nullptr && name == "this") return constant_place(enclosing_instance(named, node));
    const Val object = named == nullptr ? evaluate(node[0]) : Val{{Type::Reference, named}};
    const bool length = object.type.kind == Type::Array && name == "length";
    const Field* field = object.type.of == nullptr ? nullptr : object.type.of->field(name);
    if (!length && (field == nullptr || (named != nullptr && !field->is_static))) {
      refuse(node,
             fmt::format("`{}.{}` is not in this file, nor in the Java that fenceline runs", object.type.name(), name));
    }
    if (length || !field->is_static) require_non_null(object, node[0].text);
    return length ? constant_place(length_of(object)) : field_place(object, *field, spelt);
  }
  if (node.kind != Syntax::Name) refuse(node, fmt::format("`{}` is no variable", spelt));
  if (node.text == "this" || node.text == "super") {
    Val self = enclosing_instance(frame.owner, node);
    if (node.text == "super") self.type = unit.classes.as_ancestor(self.type, frame.owner->super);
    return constant_place(self);
  }
  if (auto found = find_name(node.text)) return std::move(*found);
  if (unit.is_scenario && first_assigned != nullptr) {
    const Type type = first_assigned->kind == Type::Null ? library("Object") : *first_assigned;
    return {type, running_->undeclared[spelt] = out().declare(spelt, type)};
  }
  if (!unit.is_scenario)
    refuse(node, fmt::format("`{}` is not in this file, nor in the Java that fenceline runs", node.text));
  std::vector<std::string_view> names;
  for (const auto& [name, place] : variables) names.push_back(name);
  for (const auto& [name, value] : constants) names.push_back(name);
  for (const auto& [name, index] : running_->undeclared) names.push_back(name);
  for (const auto& [name, index] : frame.locals) names.push_back(name);
  refuse(node, fmt::format("`{}` is no variable, and no local that has a value{}", node.text,
                           names.empty() ? "" : "; " + suggestion(node.text, names)));
}

Val Translator::length_of(const Val& array) {
  constexpr int kLengthOffset = 12;
  const Type integer{Type::Int};
  const std::vector<Object*> arrays = targets(array);
  const Value first = arrays.empty() ? 0 : arrays.front()->length;
  if (std::all_of(arrays.begin(), arrays.end(), [&](const Object* it) { return it->length == first; })) {
    return Val::constant(integer, first);
  }
  Place place{integer, -1, array.operand, Operand::of_constant(kLengthOffset), {}, jmm::Mode::Plain, nullptr, "length"};
  for (const Object* each : arrays) {
    place.touches.push_back(cell_of(*each, kLengthOffset, "length", "", integer));
    heap.cell(place.touches.back()).initial = each->length;
  }
  return read(place);
}

Place Translator::element_place(const Val& array, const Val& index, std::string spelt) {
  if (!index.is_constant() && !kept_loops_.empty()) wants_unrolling();
  const Val length = length_of(array);
  raise_if({Function::GreaterEqualUnsigned, index.operand, length.operand}, "ArrayIndexOutOfBoundsException", spelt,
           {"Index ", index, " out of bounds for length ", length});
  Place place{array.type.arguments.front(), -1, array.operand};
  place.text = std::move(spelt);
  Value first = kArrayHeaderBytes;
  Value stride = place.type.bytes();
  constexpr Value kMaxIndexed = 4096;
  for (const Object* each : targets(array)) {
    if (!array.is_constant() && each->first != kArrayHeaderBytes)
      refuse({}, "a scenario's array must be used by its name");
    if (!index.is_constant() && each->length > kMaxIndexed) {
      refuse({}, fmt::format("an array whose index is not constant may have at most {} elements", kMaxIndexed));
    }
    first = each->first;
    stride = each->stride;
    place.mode = each->element_mode;
    const Value from = index.is_constant() ? index.operand.constant : 0;
    const Value to = index.is_constant() ? std::min(from + 1, each->length) : each->length;
    for (Value i = from; i < to; ++i) place.touches.push_back(element_cell(*each, i));
  }
  const Type wide{Type::Long};
  place.index = out().compute(wide, Function::Multiply, index.operand, Operand::of_constant(stride)).operand;
  Operand& constant_part = array.is_constant() && !index.is_constant() ? place.base : place.index;
  if (first != 0)
    constant_part = out().compute(wide, Function::Add, constant_part, Operand::of_constant(first)).operand;
  return place;
}

}  // namespace fenceline::input::java
