#include "sim/report/check/action_names.h"

#include "sim/report/json_line.h"

#include <fmt/core.h>

namespace fenceline::report::check {
namespace {

std::string_view adjective(jmm::Mode mode) {
  switch (mode) {
    case jmm::Mode::Final: return "final ";
    case jmm::Mode::Opaque: return "opaque ";
    case jmm::Mode::Acquire: return "acquire ";
    case jmm::Mode::Release: return "release ";
    case jmm::Mode::Volatile: return "volatile ";
    default: return "";
  }
}

}  // namespace

std::string ActionNames::value(isa::LocationId location, isa::Value value) const {
  const jmm::Field& field = findings_.actions->fields[location];
  if (field.boolean) return value != 0 ? "true" : "false";
  if (field.reference && value == 0) return "null";
  const auto object = findings_.objects.find(value);
  return field.reference && object != findings_.objects.end() ? "&" + object->second : std::to_string(value);
}

std::string ActionNames::brief(const Action& action) const {
  if (action.is_external() && program_.threads[action.thread].code[action.pc].a.is_register()) {
    return fmt::format("print {}", action.written);
  }
  if (action.location == isa::kNoLocation || action.mode > jmm::Mode::Volatile) {
    return origin(action.thread, action.pc).spelling;
  }
  const std::string& name = program_.locations[action.location].name;
  const std::string seen = value(action.location, action.seen);
  const std::string written = value(action.location, action.written);
  const std::string_view mode = adjective(action.mode);
  if (action.reads && action.writes) return fmt::format("{}update {} from {} to {}", mode, name, seen, written);
  if (action.reads) return fmt::format("{}read {} sees {}", mode, name, seen);
  return action.writes ? fmt::format("{}write {} = {}", mode, name, written) : "failed write of " + name;
}

std::string ActionNames::with_thread(const Action& action) const {
  return thread(action.thread) + ": " + brief(action);
}

std::string ActionNames::initial(isa::LocationId location) const {
  const isa::Location& variable = program_.locations[location];
  return fmt::format("the initial {} = {}", variable.name, value(location, variable.initial));
}

OrderedJson ActionNames::json(const Action& action) const {
  return {{"thread", thread(action.thread)}, {"line", line(action)}, {"action", brief(action)}};
}

}  // namespace fenceline::report::check
