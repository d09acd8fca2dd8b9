#include <fmt/core.h>

#include <algorithm>
#include <boost/locale/encoding_utf.hpp>

#include "sim/input/java/translator.h"

// The methods that configs/library declares `native`.
namespace fenceline::input::java {

using Kind = jmm::Statement::Kind;

std::optional<Val> Translator::class_native(std::string_view name, const Val& self, const Node& at) {
  const bool gets_class = name == "getClass";
  if (!gets_class && name != "getSimpleName" && name != "className") return std::nullopt;

  const int result = out().declare("", library(gets_class ? "Class" : "String"));
  for_each_target(self, [&](Object& object) {
    const Class* which = gets_class ? object.type.of : object.denotes;
    if (which == nullptr)
      refuse(at, "the class of an array, a lambda or a primitive is not in the Java that fenceline runs");
    out().store(result, gets_class ? Val::of(statics_of(*which))
                                   : string(name == "className" ? which->full_name() : which->name));
  });
  return take(result);
}

Val Translator::native(const Method& method, const std::optional<Val>& self, const std::vector<Val>& arguments,
                       const Node& at) {
  const std::string_view name = method.node->name();
  const std::string& owner = method.owner->name;
  if (!method.owner->library || method.is_abstract()) refuse(at, fmt::format("`{}.{}` has no body", owner, name));
  const auto integer = [](std::size_t value) { return Val::constant({Type::Int}, static_cast<Value>(value)); };

  if (barrier(name)) return {};
  if (owner == "PrintStream" || name == "format" || name == "valueOf") {
    std::vector<Piece> pieces;
    if (name == "printf" || name == "format") {
      pieces = format(arguments, at);
    } else if (!arguments.empty()) {
      append_text(pieces, arguments.front(), at);
    }
    if (!self) return string_of(std::move(pieces), at);
    if (name == "println") pieces.push_back({"\n"});
    const Object* stream = known(*self);
    const Object* errors = known(read(field_place({}, *library("System").of->field("err"), "")));
    print(stream == errors ? std::vector<Piece>{} : std::move(pieces));
    return {};
  }
  if (name == "plainText") {
    std::vector<Piece> pieces;
    append_as_it_is(pieces, arguments.front());
    return string_of(std::move(pieces), at);
  }
  if (auto value = self ? class_native(name, *self, at) : std::nullopt) return std::move(*value);
  if (name == "exit") {
    if (running_->index != 0 || static_cast<std::size_t>(joins_) + 1 < runners.size() || initializing_ > 0 ||
        running_ == &set_up_) {
      refuse(at, "`System.exit` is in the Java that fenceline runs only where main has joined every other thread");
    }
    out().jump(running_->end);
    return {};
  }
  if (name == "length") {
    const int length = out().declare("", {Type::Int});
    for_each_target(interned(*self, at), [&](Object& it) {
      out().store(length, integer(boost::locale::conv::utf_to_utf<char16_t>(it.literal().value_or("")).size()));
    });
    return take(length);
  }
  if (name == "same") {
    const Val first = interned(arguments[0], at);
    return binary("==", first, interned(arguments[1], at), at);
  }
  if (name == "intern") return interned(*self, at);
  if (name == "holdsLock") return holds_monitor(arguments[0]);
  if (name == "mayBeInterrupted") {
    return running_->object == nullptr ? Val::constant({Type::Boolean}, 0)
                                       : may_be_written(thread_field(*running_->object, "interrupted"));
  }
  if (name == "findVarHandle" || name == "findStaticVarHandle" || name == "arrayElementVarHandle") {
    Object& handle = allocate(library("VarHandle"), kArrayHeaderBytes, at, false);
    if (arguments.size() == 1) return Val::of(handle);
    const Object* holder = known(arguments[0]);
    const std::string field = literal_of(arguments[1], at);
    handle.handles = holder == nullptr || holder->denotes == nullptr ? nullptr : holder->denotes->field(field);
    if (handle.handles == nullptr) refuse(at, fmt::format("there is no field `{}` for this VarHandle", field));
    return Val::of(handle);
  }
  if (name == "currentThread") return Val::constant(library("Thread"), thread_object(*running_).address);
  if (name == "inDaemon") return Val::constant({Type::Boolean}, running_->is_daemon ? 1 : 0);
  if (name == "$mayHaveStarted") {
    if (!self->is_constant()) wants_unrolling();
    const bool may = std::ranges::any_of(targets(*self), [&](const Object* it) { return runner_of(*it) != nullptr; });
    return Val::constant({Type::Boolean}, may ? 1 : 0);
  }
  if (name == "threadId") return integer(running_->index + 1);
  if (name == "nextThreadNumber") return integer(threads_named_++);
  if (name == "start" || name == "$join") {
    if (!self->is_constant()) wants_unrolling();
    for_each_target(*self, [&](Object& thread) { name == "start" ? start_thread(thread, at) : join_thread(thread); });
    out().require_reachable();
    return {};
  }
  if (name == "isAlive") {
    const int alive = out().declare("", {Type::Boolean});
    for_each_target(*self, [&](Object& thread) {
      heap.establish(thread.joined);
      const Val ended = access({.kind = Kind::Read, .mode = jmm::Mode::Acquire}, thread_field(thread, "ended"));
      const Val started = access({.kind = Kind::Read, .mode = jmm::Mode::Internal}, thread_field(thread, "started"));
      const Val state = binary("-", started, binary("+", ended, ended, at), at);
      out().store(alive, binary("==", state, integer(1), at));
    });
    return take(alive);
  }
  if (name == "pause") {
    constexpr Value kLongest = 5000;
    const Value cycles =
        arguments[0].is_constant() ? std::clamp<Value>(arguments[0].operand.constant, 0, kLongest) : 100;
    if (!out().settling) out().emit({.kind = Kind::Delay, .a = Operand::of_constant(cycles)});
    return {};
  }
  if (name == "nanoTime" || name == "currentTimeMillis") {
    if (initializing_ > 0 || running_ == &set_up_)
      refuse(at, "the time cannot be read by a static initialiser or a test's set-up");
    out().stop_settling();
    return out().emit_value({Type::Long}, {.mode = jmm::Mode::Internal});
  }
  refuse(at, fmt::format("`{}.{}` is not in the Java that fenceline runs", owner, name));
}

}  // namespace fenceline::input::java
