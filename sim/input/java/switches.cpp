#include <fmt/core.h>

#include "sim/input/java/translator.h"

namespace fenceline::input::java {

Val Translator::switch_on(const Node& node, bool yields) {
  Val selector = out().snapshot(unboxed(evaluate(node[0]), node));
  if (selector.type.is_reference()) require_non_null(selector, node[0].text);
  selector = interned(selector, node);
  const std::vector<const Node*> cases = node.all(Syntax::Case);
  const int result = out().declare("", {});
  const auto locals = scope();

  std::vector<jmm::Label> entries(cases.size());
  const auto dispatch = [&](jmm::Label exit) {
    for (std::size_t i = 0; i < cases.size(); ++i) {
      for (const Node& label : (*cases[i])[0].children) {
        if (label.kind == Syntax::Word) {
          exit = entries[i];
          continue;
        }
        const Class* names = selector.type.of;
        const Field* constant = names != nullptr && names->is_enum ? names->field(label.text) : nullptr;
        const Val value = constant == nullptr ? evaluate(label) : read(field_place({}, *constant, ""));
        out().branch({isa::Function::Equal, selector.operand, value.operand}, [&] { out().jump(entries[i]); });
      }
    }
    out().jump(exit);
  };
  // The first case's block is innermost, so that each falls into the next.
  const std::function<void(std::size_t, jmm::Label)> emit_cases = [&](std::size_t count, jmm::Label exit) {
    if (count == 0) return dispatch(exit);
    const Node& last = *cases[count - 1];
    out().block([&](jmm::Label entry) {
      entries[count - 1] = entry;
      emit_cases(count - 1, exit);
    });
    const bool arrow = last[1].text == "->";
    for (std::size_t i = 2; i < last.size() && out().flow.reachable; ++i) {
      const bool is_value = yields && arrow && last[i].kind == Syntax::Evaluate;
      is_value ? jump_statement(last[i]) : statement(last[i]);
    }
    if (arrow) out().jump(exit);
  };
  constexpr std::size_t kMaxCases = 200;
  if (cases.size() > kMaxCases) refuse(node, fmt::format("more than the limit of {} cases", kMaxCases));
  out().block([&](jmm::Label exit) {
    const auto breakable = entering({yields ? Control::Kind::Yield : Control::Kind::Switch, exit, 0, &node, result});
    emit_cases(cases.size(), exit);
  });
  return yields ? take(result) : Val{};
}

}  // namespace fenceline::input::java
