#include <fmt/core.h>

#include <algorithm>

#include "sim/input/java/translator.h"

// VarHandle's access modes and fences. Scenarios and the library call the same methods with the variable itself as the
// first argument.
namespace fenceline::input::java {
namespace {

using isa::Function;
using jmm::Mode;
using Kind = jmm::Statement::Kind;

struct AccessMethod {
  std::string_view stem;
  Kind kind;
  std::size_t arguments;
  Function function = Function::First;
  bool gives_success = false;
  Mode mode = Mode::Volatile;  ///< unless a suffix names another
};

constexpr AccessMethod kMethods[] = {
    {"get", Kind::Read, 0, {}, false, Mode::Plain},
    {"set", Kind::Write, 1, {}, false, Mode::Plain},
    {"getAndSet", Kind::Update, 1, Function::Second},
    {"getAndAdd", Kind::Update, 1, Function::Add},
    {"getAndBitwiseOr", Kind::Update, 1, Function::Or},
    {"getAndBitwiseAnd", Kind::Update, 1, Function::And},
    {"getAndBitwiseXor", Kind::Update, 1, Function::Xor},
    {"compareAndSet", Kind::CompareAndSwap, 2, {}, true},
    {"weakCompareAndSet", Kind::CompareAndSwap, 2, {}, true},
    {"compareAndExchange", Kind::CompareAndSwap, 2},
    // Scenarios only.
    {"swap", Kind::Update, 1, Function::Second},
    {"loadLinked", Kind::LoadLinked, 0, {}, false, Mode::Opaque},
    {"storeConditional", Kind::StoreConditional, 1, {}, true, Mode::Opaque},
    // The library only.
    {"$peek", Kind::Read, 0, {}, false, Mode::Internal},
    {"$lock", Kind::Lock, 1, {}, false, Mode::MonitorEnter},
    {"$tryLock", Kind::CompareAndSwap, 2, {}, true, Mode::MonitorEnter},
    {"$unlock", Kind::Write, 1, {}, false, Mode::MonitorExit},
    {"$poke", Kind::Write, 1, {}, false, Mode::Internal},
    // Steps of a wait that an interrupt may end.
    {"$poll", Kind::Read, 0},
    {"$pollSwap", Kind::CompareAndSwap, 2, {}, true},
    {"$pollLock", Kind::CompareAndSwap, 2, {}, true},
};

std::optional<AccessMethod> access_named(std::string_view name) {
  constexpr std::pair<std::string_view, Mode> kSuffixes[] = {{"Plain", Mode::Plain},
                                                             {"Opaque", Mode::Opaque},
                                                             {"Acquire", Mode::Acquire},
                                                             {"Release", Mode::Release},
                                                             {"Volatile", Mode::Volatile}};
  for (AccessMethod method : kMethods) {
    if (name == method.stem) return method;
    const jmm::Statement shape{method.kind};
    for (const auto& [suffix, mode] : kSuffixes) {
      if (!name.starts_with(method.stem) || name.substr(method.stem.size()) != suffix) continue;
      if ((mode == Mode::Acquire && !shape.reads()) || (mode == Mode::Release && !shape.writes())) continue;
      // No compiler rewrites an update, however weak.
      method.mode = mode == Mode::Plain && method.kind > Kind::Write ? Mode::Opaque : mode;
      return method;
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<Val> Translator::access_method(std::string_view name, Place place, std::vector<Val> arguments,
                                             const Node& at) {
  const std::optional<AccessMethod> method = access_named(name);
  if (!method) return std::nullopt;
  if (arguments.size() != method->arguments) refuse(at, fmt::format("`{}` has the wrong number of arguments", name));
  if (place.local >= 0) refuse(at, fmt::format("`{}` works on a shared variable, not on a local", name));
  const bool arithmetic = method->kind == Kind::Update && method->function != Function::Second;
  if (arithmetic && (place.type.is_reference() || place.type.is_real())) {
    refuse(at, fmt::format("`{}` on {} is not in the Java that fenceline runs", name, place.type.name()));
  }
  for (Val& argument : arguments) {
    argument = convert(argument, place.type, at, !argument.type.is_reference() && argument.is_constant());
    name_object(argument, "", &place);
  }
  place.mode = method->mode;
  if (name == "$poll") return access({.kind = Kind::Read, .mode = place.mode, .blocks = true}, place);
  if (method->kind == Kind::Read) return read(place);
  jmm::Statement statement{.kind = method->kind, .mode = place.mode, .function = method->function};
  statement.blocks = name.starts_with("$poll");
  if (arithmetic) statement.type = place.type.width();
  if (!arguments.empty()) statement.a = arguments.back().operand;
  if (arguments.size() == 2) statement.b = arguments.front().operand;
  const Val old = access(statement, place);
  if (name == "$pollLock") stop_after_waiting(place, true);
  return method->gives_success ? out().compute({Type::Boolean}, Function::Equal, old.operand, statement.b) : old;
}

std::optional<Val> Translator::variable_call(const Node& node) {
  const bool ours =
      frame.in_library() ? node.size() == 3 && node[0].text == "Access" : unit.is_scenario && node.size() == 2;
  if (!ours) return std::nullopt;
  const std::string_view name = node.callee();
  const Node& arguments = node.back();
  if (arguments.children.empty() && barrier(name)) return Val{};
  if (arguments.children.empty() || (!access_named(name) && name != "$written")) return std::nullopt;
  const Place place = place_of(arguments[0]);
  if (name == "$written") return may_be_written(place);
  std::vector<Val> values;
  for (std::size_t i = 1; i < arguments.size(); ++i) values.push_back(evaluate(arguments[i]));
  return access_method(name, place, std::move(values), node);
}

Val Translator::handle_call(const Val& handle, std::string_view name, std::vector<Val> arguments, const Node& at) {
  require_non_null(handle, subject_);
  const Object* object = known(handle);
  if (object == nullptr) refuse(at, "a VarHandle must be set up before any thread starts, and never change");
  const Field* field = object->handles;
  const std::size_t coordinates = field == nullptr ? 2 : field->is_static ? 0 : 1;
  if (arguments.size() < coordinates || (field == nullptr && arguments[0].type.kind != Type::Array)) {
    refuse(at, fmt::format("`{}` has the wrong arguments for this VarHandle", name));
  }
  if (coordinates > 0) require_non_null(arguments[0], "the VarHandle's object");
  const Place place =
      field == nullptr
          ? element_place(arguments[0], convert(arguments[1], {Type::Int}, at), subject_)
          : field_place(field->is_static ? Val{} : convert(arguments[0], {Type::Reference, field->owner}, at, true),
                        *field, std::string(field->name));
  const auto value =
      access_method(name, place, {arguments.begin() + static_cast<int>(coordinates), arguments.end()}, at);
  if (!value) refuse(at, fmt::format("`VarHandle.{}` is not in the Java that fenceline runs", name));
  return *value;
}

bool Translator::barrier(std::string_view name) {
  constexpr isa::Pairs kAcquire = isa::kLoadLoad | isa::kLoadStore;
  constexpr isa::Pairs kRelease = isa::kLoadStore | isa::kStoreStore;
  constexpr std::pair<std::string_view, isa::Pairs> kBarriers[] = {
      {"LoadLoad", isa::kLoadLoad},   {"loadLoadFence", isa::kLoadLoad}, {"LoadStore", isa::kLoadStore},
      {"StoreLoad", isa::kStoreLoad}, {"StoreStore", isa::kStoreStore},  {"storeStoreFence", isa::kStoreStore},
      {"Acquire", kAcquire},          {"acquireFence", kAcquire},        {"Release", kRelease},
      {"releaseFence", kRelease},     {"Full", isa::kAllPairs},          {"fullFence", isa::kAllPairs}};
  const auto* found =
      std::find_if(std::begin(kBarriers), std::end(kBarriers), [name](auto& it) { return it.first == name; });
  if (found == std::end(kBarriers)) return false;
  if (!out().settling) out().emit({.kind = Kind::Barrier, .mode = Mode::Barrier, .pairs = found->second});
  return true;
}

}  // namespace fenceline::input::java
