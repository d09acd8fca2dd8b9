#include "sim/input/scenario/variables.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "models/isa/evaluate.h"
#include "sim/input/error.h"
#include "sim/input/scenario/keys.h"
#include "sim/input/suggestion.h"

namespace fenceline::input::scenario {
namespace {

using java::Type;

constexpr int kLineBytes = 64;
/// Lines of their own lie this far apart: in different lines of up to 256 bytes, and in different sets.
constexpr int kSpacing = 5 * kLineBytes;
constexpr isa::Value kFirstAddress = 0x1000;
constexpr std::int64_t kMaxLength = 4096;
constexpr int kMaxCells = 65536;

void read_values(const Yaml& value, const std::optional<Yaml>& type, Variable& variable) {
  variable.is_array = value.is_list();
  const std::vector<Yaml> items = value.items();
  if (value.is_null()) value.fail(fmt::format("{} needs a starting value, such as 0", value.path()));
  if (items.empty() || items.size() > kMaxLength)
    value.fail(fmt::format("{} needs 1 to {} values", value.path(), kMaxLength));
  const auto is_boolean = [](const Yaml& it) { return it.text().find_first_of("tTfF") == 0; };
  const auto is_long = [](const Yaml& it) { return it.integer() != isa::narrow(isa::Type::I32, it.integer()); };
  if (type) {
    variable.type.kind = std::array{Type::Int, Type::Long, Type::Boolean}.at(type->choice({"int", "long", "boolean"}));
  } else {
    variable.type.kind = is_boolean(items.front())                          ? Type::Boolean
                         : std::any_of(items.begin(), items.end(), is_long) ? Type::Long
                                                                            : Type::Int;
  }
  for (const Yaml& item : items) {
    const Type::Kind kind = variable.type.kind;
    variable.values.push_back(kind == Type::Boolean ? static_cast<isa::Value>(item.boolean())
                              : kind == Type::Int   ? item.integer(INT32_MIN, INT32_MAX)
                                                    : item.integer());
  }
}

Variable read_variable(const YamlEntry& entry, const std::vector<std::string>& threads) {
  Variable variable{identifier(entry.key)};
  const Yaml& spec = entry.value;
  if (!spec.is_map()) {
    read_values(spec, std::nullopt, variable);
    return variable;
  }
  spec.allow_keys(names_of(kVariableKeys));
  const auto type = spec.find("type");
  const bool boolean = type && type->text() == "boolean";
  read_values(spec.find("value").value_or(Yaml::scalar(spec.file(), spec.path(), boolean ? "false" : "0")), type,
              variable);
  if (const auto length = spec.find("length")) {
    if (variable.is_array) length->fail("a list of values has its own length");
    variable.is_array = true;
    variable.values.assign(length->integer(1, kMaxLength), isa::Value{variable.values.front()});
  }
  if (const auto flag = spec.find("volatile")) variable.is_volatile = flag->boolean();
  if (const auto line = spec.find("line")) variable.line = line->text();
  if (const auto cached = spec.find("cached")) {
    for (const auto& [thread, state] : cached->entries()) {
      const auto core = static_cast<int>(thread.choice({threads.begin(), threads.end()}));
      variable.copies.push_back({0, core, state.text()});
    }
  }
  return variable;
}

}  // namespace

const std::string& identifier(const Yaml& key) {
  try {
    if (java::parse(key.text(), java::Goal::Expression, "", 0)->root[0].kind == java::Syntax::Name) return key.text();
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): reported below, with the key's place
  }
  key.fail(fmt::format("`{}` is not a name that Java allows", key.text()));
}

void check_starting_copies(const isa::Program& program, const coherence::Protocol& protocol, const std::string& file) {
  std::vector<std::string_view> names;
  for (const coherence::StateInfo& state : protocol.states) names.push_back(state.name);
  std::map<isa::Value, std::map<int, coherence::State>> lines;
  for (const isa::StartingCopy& copy : program.starting_copies) {
    const isa::Location& location = program.locations[copy.location];
    const auto refuse = [&](const std::string& cause) {
      throw Error(file, 0, fmt::format("variables.{}.cached: {}", location.name, cause));
    };
    const auto found = std::find(names.begin(), names.end(), copy.state);
    if (found == names.end())
      refuse(fmt::format("{} has no state `{}`; {}", protocol.name, copy.state, suggestion(copy.state, names)));
    const auto state = static_cast<coherence::State>(found - names.begin());
    auto& copies = lines[location.address / kLineBytes];
    if (copies.try_emplace(copy.core, state).first->second != state) refuse("one cache holds its line in two states");
    for (const auto& [core, other] : copies) {
      if (core == copy.core || state == coherence::kInvalid || other == coherence::kInvalid) continue;
      if (protocol.is_writable(state) || protocol.is_writable(other) ||
          (protocol.is_dirty(state) && protocol.is_dirty(other))) {
        refuse(fmt::format("a line cannot be {} in one cache and {} in another", names[other], names[state]));
      }
    }
  }
}

std::vector<Variable> read_variables(const Yaml& section, const std::vector<std::string>& threads) {
  std::vector<Variable> variables;
  std::map<std::string, std::pair<isa::Value, int>> lines;  // the start of each, and the bytes taken
  isa::Value next = kFirstAddress;
  int cells = 0;
  for (const YamlEntry& entry : section.entries()) {
    Variable& it = variables.emplace_back(read_variable(entry, threads));
    const auto count = static_cast<int>(it.values.size());
    cells += count;
    if (cells > kMaxCells) entry.key.fail(fmt::format("more than the limit of {} variables and elements", kMaxCells));
    if (it.line.empty()) {
      it.stride = kSpacing;
      it.address = std::exchange(next, next + isa::Value{count} * kSpacing);
      continue;
    }
    const auto [line, added] = lines.try_emplace(it.line, next, 0);
    if (added) next += kSpacing;
    auto& [start, taken] = line->second;
    it.stride = it.type.bytes();
    taken = (taken + it.stride - 1) / it.stride * it.stride;
    it.address = start + taken;
    taken += count * it.stride;
    if (taken > kLineBytes)
      entry.key.fail(fmt::format("line `{}` would hold {} bytes, more than {}", it.line, taken, kLineBytes));
  }
  return variables;
}

std::vector<std::pair<std::string, isa::Value>> declare(const Variable& variable, java::Translator& translator) {
  const jmm::Mode mode = variable.is_volatile ? jmm::Mode::Volatile : jmm::Mode::Plain;
  java::Object& object =
      translator.heap.place(variable.address, variable.is_array ? Type::array_of(variable.type) : variable.type);
  object.name = variable.name;
  object.named_by_field = true;
  std::vector<std::pair<std::string, isa::Value>> cells;
  if (variable.is_array) {
    object.length = static_cast<isa::Value>(variable.values.size());
    object.first = 0;
    object.stride = variable.stride;
    object.element_mode = mode;
    translator.constants[variable.name] = java::Val::of(object);
    for (isa::Value i = 0; i < object.length; ++i) {
      cells.emplace_back(fmt::format("{}[{}]", variable.name, i), translator.element_cell(object, i));
    }
  } else {
    object.bare = true;
    cells.emplace_back(variable.name, translator.cell_of(object, 0, variable.name, variable.name, variable.type));
    translator.variables[variable.name] = {
        variable.type, -1,           isa::Operand::of_constant(variable.address), {}, {variable.address}, mode,
        nullptr,       variable.name};
  }
  for (std::size_t i = 0; i < cells.size(); ++i) {
    java::Cell& cell = translator.heap.cell(cells[i].second);
    cell.initial = variable.values[i];
    cell.placed = !variable.line.empty();
    cell.used = true;
    for (const isa::StartingCopy& copy : variable.copies)
      translator.starting_copies.emplace_back(cells[i].second, copy);
  }
  return cells;
}

}  // namespace fenceline::input::scenario
