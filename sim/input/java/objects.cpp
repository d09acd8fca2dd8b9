#include <fmt/core.h>

#include <algorithm>

#include "sim/input/java/translator.h"

// Making objects and arrays.
namespace fenceline::input::java {
namespace {

constexpr Value kMaxArrayLength = 1 << 20;
constexpr Value kMaxRows = 1 << 16;

}  // namespace

/// An object that does not `matter` lies apart from the program's data, and may be made again by a loop.
Object& Translator::allocate(const Type& type, int bytes, const Node& at, bool matters) {
  if (matters && !is_in_retry_loop()) {
    wants_unrolling();
    if (!kept_loops_.empty()) {
      refuse(at, fmt::format(
                     "a new {} on each pass of the loop at line {}: a loop that allocates must run a known number of "
                     "times, at most 64",
                     type.name(), kept_loops_.back()->line));
    }
  }
  const int region = !matters ? Heap::kSystemRegion : initializing_ > 0 ? 0 : running_->index;
  Object& object = heap.allocate(region, &at, type, bytes);
  if (running_ahead_ != nullptr) made_ahead_.insert(&object);
  return object;
}

void Translator::initialize_fields(const Class& which, const Val& object, bool statics) {
  Value ordinal = 0;
  auto next = which.fields.begin();
  for (const Node* member : which.members) {
    if (member->kind == Syntax::Initializer && member->has_modifier("static") == statics) statement(member->back());
    for (; next != which.fields.end() && next->declaration == member; ++next) {
      const Field& field = *next;
      if (field.is_static != statics) continue;
      const auto here = standing_at(*member, member->text);
      const Node& value = field.declarator->back();
      if (member->kind == Syntax::Constant) {
        const Val made = construct({Type::Reference, &which},
                                   member->size() > 1 ? evaluate_all(value) : std::vector<Val>{}, *member);
        const Class& base = *library("Enum").of;
        write(field_place(made, *base.field("ordinal"), ""), Val::constant({Type::Int}, ordinal++));
        write(field_place(made, *base.field("name"), ""), string(std::string(field.name)));
        known(made)->text = {{std::string(field.name)}};
        write(field_place({}, field, ""), made);
      } else if (has_initial_value(*field.declarator)) {
        const Place place = field_place(object, field, std::string(field.name));
        write(place, initial_value(value, place.type));
      }
    }
  }
}

Val Translator::new_array(const Type& type, Value length, const Node& at) {
  if (length > kMaxArrayLength) refuse(at, fmt::format("an array may have at most {} elements", kMaxArrayLength));
  raise_if({isa::Function::Less, Operand::of_constant(length), {}}, "NegativeArraySizeException", "",
           {std::to_string(length)});
  const int stride = type.arguments.front().bytes();
  Object& array = allocate(type, kArrayHeaderBytes + static_cast<int>(length) * stride, at);
  array.length = length;
  array.stride = stride;
  return Val::of(array);
}

Val Translator::new_arrays(const Type& type, const std::vector<Value>& lengths, const Node& at) {
  Value rows = 1;
  for (std::size_t i = 0; i + 1 < lengths.size(); ++i) {
    rows *= std::max<Value>(lengths[i], 0);
    if (rows > kMaxRows) refuse(at, fmt::format("an array may have at most {} rows", kMaxRows));
  }
  Val array = new_array(type, lengths.front(), at);
  for (Value i = 0; lengths.size() > 1 && i < lengths.front(); ++i) {
    if (++steps_ > kMaxArrayLength) refuse(at, fmt::format("an array may have at most {} elements", kMaxArrayLength));
    const Val row = new_arrays(type.arguments.front(), {lengths.begin() + 1, lengths.end()}, at);
    write(element_place(array, Val::constant({Type::Int}, i), "element"), row);
  }
  return array;
}

Val Translator::new_object(const Node& node) {
  Type type = type_of(node[0]);
  if (node.kind == Syntax::NewArray) {
    std::vector<Value> lengths;
    for (const Node* dimension : node.all(Syntax::Dimension)) {
      type = Type::array_of(type);
      if (dimension->children.empty()) continue;
      const Val length = convert(evaluate((*dimension)[0]), {Type::Int}, node);
      if (!length.is_constant()) {
        wants_unrolling();
        refuse(node, "an array's length must not depend on what other threads do");
      }
      lengths.push_back(length.operand.constant);
    }
    return lengths.empty() ? initial_value(node.back(), type) : new_arrays(type, lengths, node);
  }
  if (type.of != nullptr && !type.of->library && !type.of->is_interface) statics_of(*type.of);
  std::vector<Val> arguments = evaluate_all(node[1]);
  if (type.is("String") && arguments.size() == 1) return copy_of_string(convert(arguments.front(), type, node), node);
  if (primitive_of_box(type) && arguments.size() == 1) return convert(arguments.front(), type, node);
  if (type.is("Thread") && !arguments.empty() &&
      (node[1][0].kind == Syntax::Lambda || node[1][0].kind == Syntax::Reference)) {
    known(arguments.front())->is_thread_body = true;
  }
  if (node.size() > 2)
    return construct({Type::Reference, &unit.classes.declare(node, frame.owner, true)}, arguments, node);
  if (type.of == nullptr || type.of->is_interface) refuse(node, fmt::format("`new` cannot make {}", type.name()));
  return construct(type, std::move(arguments), node);
}

Val Translator::construct(const Type& type, std::vector<Val> arguments, const Node& at) {
  const Class& which = *type.of;
  if (!which.library) statics_of(which);
  std::map<std::string_view, Val> values;
  if (which.captures) {
    const bool member =
        which.outer != nullptr && std::count(which.outer->members.begin(), which.outer->members.end(), which.node) > 0;
    if (!member) values = captured_by(*which.node);
    const Class* around = frame.owner;
    while (member && around != nullptr && !around->extends(which.outer)) around = around->outer;
    if (member) values["this"] = enclosing_instance(around == nullptr ? which.outer : around, at);
  }
  const bool exception = which.extends(library("Throwable").of);
  const auto extra =
      std::count_if(values.begin(), values.end(), [](const auto& it) { return !it.second.is_constant(); });
  Object& object = allocate(type, which.instance_bytes + static_cast<int>(extra) * kCaptureBytes, at, !exception);
  if (!out().settling && !which.library && !which.extends(library("Thread").of) && object.name.empty()) {
    // Named after its class, since `shared = &shared` would not show what is published.
    object.name = which.name;
    object.name.front() = static_cast<char>(std::tolower(static_cast<unsigned char>(object.name.front())));
    object.named_by_field = true;
  }
  capture(object, which.instance_bytes, values);
  const auto constructing = set_for_now(out().site.constructs, true);
  run_constructor(which, Val::of(object), std::move(arguments), at);
  return {type, Val::of(object).operand};
}

void Translator::run_constructor(const Class& which, const Val& self, std::vector<Val> arguments, const Node& at) {
  if (which.super == nullptr) return;
  const auto is_constructor = [&](const Node* it) {
    return it->kind == Syntax::Method && Method{it, &which}.is_constructor();
  };
  const bool declared = std::any_of(which.members.begin(), which.members.end(), is_constructor);
  const Method method = declared ? overload(which, which.name, arguments, at) : Method{};
  const Bindings bindings = unit.classes.bindings_for(self.type, &which);
  if (declared) arguments = converted(method, bindings, std::move(arguments), at);
  if (declared && method.body() == nullptr) refuse(*method.node, "a constructor needs a body");

  const auto inside = set_for_now(frame, Frame{&which, self, bindings});
  const auto depth = set_for_now(depth_, depth_ + 2);
  const auto locals = scope();
  if (depth_ > 100) refuse(at, "constructors call each other without end");
  const Node* body = declared ? method.body() : nullptr;
  const Node* first = declared && !body->children.empty() && calls_constructor((*body)[0]) ? &(*body)[0][0] : nullptr;
  if (!declared && !which.library && which.node->kind != Syntax::New && !arguments.empty()) {
    refuse(at, fmt::format("`{}` has no constructor with arguments", which.name));
  }
  if (declared) bind_parameters(method.parameters(), body, std::exchange(arguments, {}));
  if (first != nullptr) arguments = evaluate_all((*first)[1]);
  const bool delegates = first != nullptr && (*first)[0].text == "this";
  run_constructor(delegates ? which : *which.super, self, std::move(arguments), at);
  if (!delegates) {
    const auto without_parameters = set_for_now(frame.locals, decltype(frame.locals){});
    initialize_fields(which, self, false);
  }
  if (declared) {
    out().block([&](jmm::Label exit) {
      const auto returning = entering({Control::Kind::Method, exit, 0, nullptr, out().declare("", {})});
      statements(*body, first == nullptr ? 0 : 1);
    });
  }
  out().require_reachable();
  const auto frozen = [](const Field& field) { return field.is_final && !field.is_static; };
  if (!which.library && !delegates && !out().settling &&
      std::any_of(which.fields.begin(), which.fields.end(), frozen)) {
    out().emit({.kind = jmm::Statement::Kind::Freeze, .mode = jmm::Mode::Freeze, .base = self.operand});
  }
}

}  // namespace fenceline::input::java
