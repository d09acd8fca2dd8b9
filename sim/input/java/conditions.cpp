#include <fmt/core.h>

#include "models/isa/evaluate.h"
#include "sim/input/error.h"
#include "sim/input/java/java_source.h"
#include "sim/input/suggestion.h"

// Conditions on an outcome, which are Java expressions over its named values.
namespace fenceline::input::java {
namespace {

constexpr std::pair<std::string_view, isa::Ending> kEndings[] = {
    {"ERROR", isa::Ending::Error}, {"STALE", isa::Ending::Stale}, {"DEADLOCK", isa::Ending::Deadlock}};

void collect_names(const Node& node, std::set<std::string>& names) {
  if (node.kind == Syntax::Name || node.kind == Syntax::Member || node.kind == Syntax::Index) {
    if (!node.text.ends_with("_VALUE")) names.emplace(node.text);  // Integer.MAX_VALUE is none of the program's
    return;
  }
  if (node.kind == Syntax::Call) return collect_names(node.back(), names);
  for (const Node& child : node.children) {
    if (child.kind != Syntax::Type) collect_names(child, names);
  }
}

/// Whether the condition is this word, or has it as one of its alternatives.
bool offers(const Node& condition, std::string_view word) {
  const bool either = condition.kind == Syntax::Binary && condition[1].text == "||";
  return either ? offers(condition[0], word) || offers(condition[2], word) : condition.text == word;
}

/// Runs code that has no access and no loop. Returns the label that it leaves by, if it does; a failure leaves all.
std::optional<jmm::Label> compute(const jmm::Body& body, std::vector<Value>& registers) {
  using Kind = jmm::Statement::Kind;
  const auto value = [&](Operand it) { return it.is_register() ? registers[it.reg] : it.constant; };
  for (const jmm::Statement& it : body) {
    if (it.kind == Kind::Break || it.kind == Kind::Fail) return it.label;
    const Value result = isa::evaluate(it.function, it.type, value(it.a), value(it.b));
    if (it.kind == Kind::Compute) registers[it.dst] = result;
    const auto left = compute(it.kind == Kind::If && result == 0 ? it.otherwise : it.body, registers);
    if (left && (it.kind != Kind::Block || left != it.label)) return left;
  }
  return std::nullopt;
}

}  // namespace

std::set<std::string> names_in_condition(const std::string& condition, const std::string& file, int line) {
  std::set<std::string> names;
  const auto tree = parse(condition, Goal::Expression, file, line);
  if (tree->root.contains([](const Node& it) { return it.kind == Syntax::Assign; }))
    throw Error(file, line, "a condition compares with ==, and cannot assign");
  collect_names(tree->root, names);
  for (const auto& [word, ending] : kEndings) names.erase(std::string(word));
  return names;
}

Condition JavaSource::parse_condition(const std::string& condition) const { return condition_at(condition, "", 0); }

Condition JavaSource::condition_at(const std::string& condition, const std::string& file, int line) const {
  const std::shared_ptr<const Tree> tree = parse(condition, Goal::Expression, file, line);
  const OutcomeText& known = translation_.text;
  Unit unit{file};
  Knowledge knowledge;
  std::vector<std::pair<std::string, Type>> inputs;
  std::vector<std::size_t> reads;
  for (const std::string& word : names_in_condition(condition, file, line)) {
    const auto found = known.named.find(word);
    if (found == known.named.end()) {
      std::vector<std::string_view> names;
      for (const auto& [other, piece] : known.named) names.push_back(other);
      throw Error(file, line,
                  fmt::format("no outcome holds `{}`{}", word, names.empty() ? "" : "; " + suggestion(word, names)));
    }
    const Type::Kind kind = found->second.kind;
    inputs.emplace_back(word, kind < Type::Null ? Type{kind} : unit.classes.library_type("Object"));
    reads.push_back(known.observation_of(found->second));
    if (translation_.program.data.observations[reads.back()].any) {
      throw Error(file, line, fmt::format("`{}` counts the passes of a spin loop, so it may have any value", word));
    }
  }
  for (const auto& [word, ending] : kEndings) inputs.emplace_back(word, Type{Type::Boolean});
  const jmm::Thread code = Translator(unit, knowledge).translate_condition(tree->root[0], inputs);
  const auto holds = [tree, reads, code](const isa::Outcome& outcome) {
    for (const auto& [word, ending] : kEndings) {
      if (outcome.ending == ending) return offers(tree->root[0], word);
    }
    std::vector<Value> registers(code.registers.size());
    for (std::size_t i = 0; i < reads.size(); ++i) registers[i + 1] = outcome.values.at(reads[i]);
    compute(code.body, registers);
    return registers.front() != 0;
  };
  return {one_line(condition), holds};
}

}  // namespace fenceline::input::java
