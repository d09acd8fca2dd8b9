#include <algorithm>

#include "sim/input/java/shapes.h"

// The shapes that need no annotation: a class with `main`, and one whose methods the user names as threads.
namespace fenceline::input::java {

std::optional<Method> main_of(const Class& which) {
  if (!which.methods_by_name.contains("main")) return std::nullopt;
  return Method{which.methods_by_name.lower_bound("main")->second, &which};
}

void translate_main(Translator& translator, const Class& which) {
  const Method main = *main_of(which);
  Runner& runner = translator.add_thread("main", [&] {
    translator.out().site.line = main.node->line;
    std::optional<Val> self;
    if (!main.is_static()) self = translator.construct({Type::Reference, &which}, {}, *which.node);
    std::vector<Val> arguments;
    if (!main.parameters().children.empty()) {
      const Type strings = Type::array_of(translator.unit.classes.library_type("String"));
      arguments.push_back(translator.new_array(strings, 0, *main.node));
    }
    translator.invoke(main, self, arguments, *main.node);
  });
  runner.out.settling = true;
  translator.run_threads();
}

void translate_calls(Translator& translator, const Class& which,
                     const std::vector<std::unique_ptr<const Tree>>& calls) {
  std::optional<Val> self;
  const auto instance_member = [](const Node* it) {
    return it->kind == Syntax::Method && !it->has_modifier("static") && it->find(Syntax::Type) != nullptr;
  };
  if (std::any_of(which.members.begin(), which.members.end(), instance_member)) {
    translator.settle([&] { self = translator.construct({Type::Reference, &which}, {}, *which.node); });
    Object& object = *translator.heap.at(self->operand.constant);
    object.bare = true;
    object.name = "this";
  }
  std::vector<std::pair<std::string, Piece>> values;
  std::map<std::string, int> namesakes;
  for (const auto& call : calls) {
    const Node& last = call->root.back();
    std::string name = "thread";
    last.contains([&](const Node& it) {
      if (it.kind == Syntax::Call) name = it.callee();
      return it.kind == Syntax::Call;
    });
    if (const int count = ++namesakes[name]; count > 1) name += std::to_string(count);
    translator.add_thread(name, [&, name, index = translator.runners.size()] {
      translator.frame = {&which, self};
      for (const Node& statement : call->root.children) {
        if (&statement != &last || last.kind != Syntax::Evaluate) translator.statement(statement);
      }
      const Val returned = last.kind == Syntax::Evaluate ? translator.evaluate(last[0]) : Val{};
      Runner& runner = translator.runners[index];
      std::set<std::string> seen;
      for (const int local : runner.outermost) {
        const Emitter::Local& it = runner.out.locals[local];
        if (!seen.insert(it.name).second) continue;
        values.emplace_back(name + "." + it.name, Piece{"", it.type.kind, runner.index, runner.out.home_of(local)});
      }
      if (returned.type.kind != Type::Void) values.emplace_back(name, translator.keep(returned, name));
    });
  }
  translator.run_threads();
  for (const Field& field : which.fields) {
    if (!field.is_static && !self) continue;
    const Place place = translator.field_place(self.value_or(Val{}), field, "");
    if (translator.heap.cell(place.touches.front()).writer != Cell::kNobody)
      values.emplace_back(field.name, translator.final_value(place));
  }
  print_named(translator.text, values);
}

}  // namespace fenceline::input::java
