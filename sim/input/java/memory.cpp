#include <fmt/core.h>

#include "models/isa/evaluate.h"
#include "sim/input/java/translator.h"

// Reads and writes of fields and elements, and what can be known of them before the program runs.
namespace fenceline::input::java {
namespace {

using jmm::Mode;
using Kind = jmm::Statement::Kind;

bool is_fixed(const Place& place) { return place.local < 0 && !place.base.is_register() && !place.index.is_register(); }

/// What only the library sees, such as a list's size and elements.
bool is_internal(const Place& place, const Frame& frame) {
  return frame.in_library() && place.mode == Mode::Plain &&
         (place.field == nullptr || place.field->declaration->has_modifier("private"));
}

/// The initialiser of a final field that javac would inline: one made of literals, operators and other such fields.
const Node* constant_initializer(const Field& field, int depth = 0) {
  constexpr int kMaxDepth = 4;
  if (!field.is_final || depth > kMaxDepth || !has_initial_value(*field.declarator)) return nullptr;
  const Node* type = field.declaration->find(Syntax::Type);
  if (type == nullptr || (type->text != "String" && !primitive_named(type->text))) return nullptr;
  const auto varies = [&](const Node& it) {
    if (it.kind == Syntax::Name) {
      const Field* other = field.owner->field(it.text);
      return other == nullptr || !other->is_static || constant_initializer(*other, depth + 1) == nullptr;
    }
    const bool literal = it.kind >= Syntax::Number && it.kind <= Syntax::Keyword && it.text != "null";
    return !literal && it.kind != Syntax::Word && it.kind != Syntax::Prefix && it.kind != Syntax::Binary;
  };
  const Node& value = field.declarator->back();
  return value.contains(varies) ? nullptr : &value;
}

}  // namespace

Value Translator::cell_of(const Object& object, int offset, std::string name, std::string field, const Type& type) {
  Cell& cell = heap.cell(object.address + offset);
  if (cell.object == nullptr) cell = {&object, std::move(name), std::move(field), type};
  return object.address + offset;
}

Value Translator::element_cell(const Object& array, Value index) {
  const auto offset = static_cast<int>(array.first + index * array.stride);
  return cell_of(array, offset, fmt::format("[{}]", index), "", array.type.arguments.front());
}

Object* Translator::known(const Val& reference) {
  return reference.is_constant() ? heap.at(reference.operand.constant) : reference.object;
}

std::vector<Object*> Translator::targets(const Val& reference) {
  const auto fits = [&](const Object& it) {
    const bool erased = reference.type.kind == Type::Array && it.type.kind == Type::Array &&
                        reference.type.arguments.front().is_reference() && it.type.arguments.front().is("Object");
    return erased || unit.classes.is_subtype(it.type, reference.type);
  };
  Object* object = known(reference);
  const Class* throwable = library("Throwable").of;
  const Class* thread = reference.type.is("Runnable") ? library("Thread").of : nullptr;
  const bool is_array_of_objects = reference.type.kind == Type::Array && reference.type.arguments.front().is("Object");
  const auto may_be = [&](const Object& it) {
    // An exception that nothing catches or keeps is in no variable, and the library keeps its arrays to itself.
    if (!it.held && it.type.of != nullptr && it.type.of->extends(throwable) && reference.type.is("Object"))
      return false;
    if (is_array_of_objects && frame.in_library() != (it.holder != nullptr)) return false;
    // Nor is a task that is handed from thread to thread one of those threads, or their code.
    const bool is_thread = it.type.of != nullptr && it.type.of->extends(thread) && !knowledge_.threads_are_tasks;
    if (thread != nullptr && frame.owner != thread && (is_thread || it.is_thread_body)) return false;
    return fits(it);
  };
  if (object == nullptr && !reference.is_constant()) return heap.search(may_be);
  return object != nullptr && fits(*object) ? std::vector{object} : std::vector<Object*>{};
}

Place Translator::field_place(const Val& object, const Field& field, std::string spelt) {
  if (field.is_static && constant_initializer(field) == nullptr) statics_of(*field.owner);
  const Val holder = field.is_static ? Val::of(mirror_of(*field.owner)) : object;
  const Node* declared = field.declaration->find(Syntax::Type);
  Place place{declared == nullptr
                  ? Type{Type::Reference, field.owner}
                  : unit.classes.resolve(*declared, field.owner, unit.classes.bindings_for(holder.type, field.owner),
                                         field.declarator),
              -1, holder.operand, Operand::of_constant(field.offset)};
  place.mode = field.is_volatile ? Mode::Volatile : field.is_final && !field.is_static ? Mode::Final : Mode::Plain;
  place.field = &field;
  place.text = std::move(spelt);
  const std::string full_name = fmt::format("{}.{}", field.owner->name, field.name);
  for (const Object* each : targets(holder)) {
    place.touches.push_back(cell_of(*each, field.offset, std::string(field.name), full_name, place.type));
  }
  if (holder.is_constant() && place.touches.empty())
    refuse({}, fmt::format("`{}` is not a {}", place.text, field.owner->name));
  return place;
}

/// A jcstress result field that one thread has to itself is that thread's register.
int Translator::result_local(const Place& place) {
  const Class* parent = place.field == nullptr ? nullptr : place.field->owner->super;
  if (parent == nullptr || !parent->library || parent->name != "Result" || !is_fixed(place) || out().settling)
    return -1;
  const Value address = place.touches.front();
  heap.touch(address, running_->index, false);
  heap.cell(address).relied_on = true;
  if (heap.cell(address).user != running_->index) return -1;
  const auto [entry, added] = running_->results.try_emplace(address);
  if (added) entry->second = out().declare(place.text, place.type);
  return entry->second;
}

Piece Translator::final_value(const Place& place) {
  const Value address = place.touches.front();
  for (Runner& runner : runners) {
    if (const auto own = runner.results.find(address); own != runner.results.end()) {
      return {"", place.type.kind, runner.index, runner.out.home_of(own->second)};
    }
  }
  return {"", place.type.kind, -1, address};
}

Piece Translator::keep(const Val& value, std::string name) {
  const Register reg = out().new_register(name.empty() ? fmt::format("out{}", ++out().outputs) : std::move(name));
  if (!out().redirect(value, reg)) out().emit({.dst = reg, .a = value.operand});
  return {"", value.type.kind, running_->index, reg};
}

/// The value that a read is bound to give: what set-up left there, or what this thread alone has put there.
std::optional<Value> Translator::foreseen(const Place& place) {
  if (!is_fixed(place) || (unit.is_scenario && place.field == nullptr)) return std::nullopt;
  const Value address = place.touches.front();
  Cell& cell = heap.cell(address);
  if (cell.frozen && place.mode == Mode::Final) return cell.frozen;
  // A write that seems dead must stay, or `check` could not see the outcomes that it would justify by itself.
  const Field* field = place.field;
  const bool fixed =
      is_internal(place, frame) ||
      (field != nullptr && (field->is_final || (!field->owner->library && !unit.assigned_names.contains(field->name))));
  if (!fixed && !place.type.is_reference()) return std::nullopt;
  std::optional<Value> value;
  if (cell.writer == Cell::kNobody || cell.writer == running_->index) {
    const auto own = out().flow.cells.find(address);
    value = own == out().flow.cells.end() ? cell.initial : own->second;
  }
  if (!fixed && value == 0) return std::nullopt;
  cell.relied_on = cell.relied_on || value.has_value();
  return value;
}

/// Whether it starts as other than 0, or any thread may write it.
Val Translator::may_be_written(const Place& place) {
  bool written = false;
  for (const Value address : place.touches) {
    Cell& cell = heap.cell(address);
    cell.relied_on = true;
    written = written || cell.writer != Cell::kNobody || cell.initial != 0;
  }
  return Val::constant({Type::Boolean}, written ? 1 : 0);
}

Val Translator::read(const Place& place) {
  if (place.local >= 0) return out().load(place.local);
  if (const int local = result_local(place); local >= 0) return out().snapshot(out().load(local));
  if (const Node* initializer = place.field == nullptr ? nullptr : constant_initializer(*place.field)) {
    const auto declared_in = set_for_now(frame, Frame{place.field->owner});
    return convert(evaluate(*initializer), place.type, *initializer);
  }
  if (out().settling) return access({.kind = Kind::Read}, place);
  const std::optional<Value> value = foreseen(place);
  const bool needless = jmm::is_plain(place.mode) && (place.type.is_reference() || is_internal(place, frame) ||
                                                      (place.field != nullptr && place.field->is_final));
  if (value && needless) return Val::constant(place.type, *value);
  const Val loaded = access({.kind = Kind::Read, .mode = place.mode}, place);
  return value ? Val::constant(place.type, *value) : loaded;
}

void Translator::write(const Place& place, const Val& value) {
  if (const int local = place.local >= 0 ? place.local : result_local(place); local >= 0) {
    if (out().locals[local].alias) refuse_captured(local);
    name_object(value, out().locals[local].name, nullptr);
    return out().store(local, value);
  }
  const Field* field = place.field;
  name_object(value, field == nullptr ? "" : field->name, &place);
  if (field != nullptr && out().site.constructs && is_fixed(place) && value.is_constant()) {
    Cell& cell = heap.cell(place.touches.front());
    // The library's own fields are in place from the start, to keep them out of the story.
    if (frame.in_library() && (field->is_final || field->declaration->has_modifier("private"))) {
      cell.initial = value.operand.constant;
      return;
    }
    if (field->is_final) cell.frozen = value.operand.constant;
  }
  access({.kind = Kind::Write, .mode = place.mode, .a = value.operand}, place);
}

Val Translator::access(jmm::Statement statement, const Place& place) {
  out().require_reachable();
  const Type type = statement.kind == Kind::StoreConditional ? Type{Type::Int} : place.type;
  if (out().settling) {
    Cell& cell = heap.cell(place.touches.front());
    if (running_ahead_ != nullptr && !made_ahead_.contains(cell.object)) {
      cell.relied_on = true;
      if (statement.writes() || cell.writer != Cell::kNobody) cannot_run_ahead();
    }
    Value& memory = cell.initial;
    const Value old = memory;
    if ((statement.kind == Kind::Lock && old != 0) || (statement.kind == Kind::Await && old == 0)) {
      refuse({}, "this waits for ever, since no other thread has started");
    }
    if (statement.kind == Kind::Update) {
      memory = isa::evaluate(statement.function, statement.type, old, statement.a.constant);
    } else if (statement.writes() && (statement.kind != Kind::CompareAndSwap || old == statement.b.constant)) {
      memory = statement.a.constant;
    }
    return Val::constant(type, old);
  }
  const bool followed = is_fixed(place) && (!statement.writes() || kept_loops_.empty());
  for (const Value address : place.touches)
    heap.touch(address, followed ? running_->index : Cell::kMany, statement.writes());
  if (statement.writes() && is_fixed(place)) {
    const bool constant = statement.kind == Kind::Write && !statement.a.is_register();
    out().flow.cells[place.touches.front()] = constant ? std::optional(statement.a.constant) : std::nullopt;
  }
  statement.base = place.base;
  statement.index = place.index;
  const Mode mode = statement.mode;
  Val result;
  if (statement.kind != Kind::Write && statement.kind != Kind::Lock) {
    result = out().emit_value(type, std::move(statement), place.text, place.touches);
  } else {
    out().emit(std::move(statement), place.text, place.touches);
  }
  if (mode == Mode::MonitorEnter || mode == Mode::Join) stop_after_waiting(place, mode == Mode::MonitorEnter);
  return result;
}

void Translator::name_object(const Val& value, std::string_view name, const Place* holder) {
  Object* object = value.type.is_reference() ? known(value) : nullptr;
  if (object == nullptr) return;
  if (!std::exchange(object->held, true)) heap.object_changed();
  const bool by_field = holder != nullptr && holder->field != nullptr;
  const bool in_library = by_field && holder->field->owner->library;
  if (name.empty() || object->bare || object->named_by_field || (!by_field && !object->name.empty())) return;
  if (in_library && (object->type.kind != Type::Array || !is_fixed(*holder))) return;
  object->name = name;
  object->named_by_field = by_field;
  if (in_library) object->holder = known({{}, holder->base});
}

}  // namespace fenceline::input::java
