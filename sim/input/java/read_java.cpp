#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "sim/input/error.h"
#include "sim/input/java/neighbours.h"
#include "sim/input/java/several_programs.h"
#include "sim/input/java/shapes.h"
#include "sim/input/suggestion.h"

namespace fenceline::input {
namespace java {
namespace {

void declare_all(Unit& unit, const Node& root) {
  const auto loose = [](const Node& it) { return it.kind != Syntax::Import && it.kind != Syntax::Class; };
  const bool snippet = std::any_of(root.children.begin(), root.children.end(), loose);
  if (snippet) unit.classes.declare_implicit(root, std::filesystem::path(unit.file).stem());
  for (const Node& node : root.children) {
    if (node.kind == Syntax::Class && !snippet) unit.classes.declare(node, nullptr, false);
    if (node.kind == Syntax::Import && node.size() == 2) unit.static_imports.push_back(node.name());
  }
  root.contains([&](const Node& node) {
    const bool runs_later =
        node.kind == Syntax::Lambda || (node.kind == Syntax::Method && node.find(Syntax::Type) != nullptr);
    if (node.kind == Syntax::String)
      unit.assigned_names.insert(node.text.substr(1, node.text.size() - 2));  // by a VarHandle
    return runs_later && node.contains([&](const Node& inner) {
      unit.assigned_names.insert(assigned_name(inner));
      return false;
    });
  });
}

std::optional<Method> main_of(const Class& which) {
  if (!which.methods_by_name.contains("main")) return std::nullopt;
  return Method{which.methods_by_name.lower_bound("main")->second, &which};
}

/// The jcstress tests or, if there are none, the classes with `main`.
std::vector<const Class*> programs_of(Unit& unit) {
  std::vector<const Class*> tests = unit.classes.declared();
  std::erase_if(tests, [](const Class* it) { return it->node->line == 0; });
  std::vector<const Class*> mains = tests;
  std::erase_if(tests, [](const Class* it) { return annotated_methods(*it, "Actor").empty(); });
  std::erase_if(mains, [](const Class* it) { return !main_of(*it); });
  return tests.empty() ? mains : tests;
}

const Class& choose(Unit& unit, const ReadOptions& options) {
  std::vector<const Class*> classes = options.threads.empty() ? programs_of(unit) : unit.classes.declared();
  if (classes.empty()) {
    throw Error(unit.file, 0,
                "no @Actor and no main(): name each thread's call, as in --thread 'writer()' --thread 'reader()'");
  }
  std::vector<std::string_view> names;
  for (const Class* each : classes) names.push_back(each->name);
  if (!options.test.empty()) {
    const auto found = std::find(names.begin(), names.end(), options.test);
    if (found == names.end())
      throw Error(unit.file, 0,
                  fmt::format("no test or program `{}`; {}", options.test, suggestion(options.test, names)));
    return *unit.classes.complete(classes[found - names.begin()]);
  }
  if (options.threads.empty() && classes.size() > 1) {
    throw SeveralPrograms(
        {unit.file, 0, fmt::format("several programs; choose one with --class: {}", fmt::join(names, ", "))},
        {names.begin(), names.end()});
  }
  const std::string first =
      options.threads.empty() ? "" : options.threads.front().substr(0, options.threads.front().find('('));
  const auto has_method = [&](const Class* it) { return it->methods_by_name.contains(first); };
  const auto found = std::find_if(classes.begin(), classes.end(), has_method);
  return *unit.classes.complete(found == classes.end() ? classes.front() : *found);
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

/// The outcome is each thread's locals and return value, and the fields of the class that some thread writes.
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
      if (it.kind == Syntax::Call) name = it[it.size() - 2].text;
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

/// The first block comment that comes after the imports, as one paragraph.
std::string description_in(std::string_view text, const Class& which) {
  const std::string_view before = text.substr(0, static_cast<std::size_t>(which.node->text.data() - text.data()));
  const std::size_t open = before.rfind("/**");
  const std::size_t close = before.rfind("*/");
  if (open == std::string_view::npos || close == std::string_view::npos || close < open + 3 ||
      !one_line(before.substr(close + 2)).empty())
    return "";
  std::string words(before.substr(open + 3, close - open - 3));
  for (std::size_t at = words.find('\n'); at != std::string::npos; at = words.find('\n', at + 1)) {
    const std::size_t star = words.find_first_not_of(" \t", at + 1);
    if (star != std::string::npos && words[star] == '*') words[star] = ' ';
  }
  return one_line(words);
}

}  // namespace

std::unique_ptr<JavaSource> read_java_program(Text text, const ReadOptions& options,
                                              const std::set<std::string>& wanted) {
  const auto tree = parse(text.contents, Goal::File, text.file, 1);
  Unit unit{text.file};
  declare_all(unit, tree->root);
  const auto neighbours = read_neighbours(tree->root, text.file);
  for (const auto& neighbour : neighbours) declare_all(unit, neighbour->root);
  const Class& which = choose(unit, options);
  std::vector<std::unique_ptr<const Tree>> calls;
  for (const std::string& call : options.threads) {
    const bool bare_name = call.find_first_of("(=;") == std::string::npos;
    calls.push_back(parse(call + (bare_name             ? "();"
                                  : call.ends_with(';') ? ""
                                                        : ";"),
                          Goal::Statements, "--thread", 0));
    calls.back()->root.contains(
        [&](const Node& node) { return unit.assigned_names.insert(assigned_name(node)), false; });
  }
  const bool is_test = calls.empty() && !annotated_methods(which, "Actor").empty();

  auto source = std::make_unique<JavaSource>(Translator::translate(unit, [&](Translator& translator) {
    is_test         ? translate_jcstress(translator, which)
    : calls.empty() ? translate_main(translator, which)
                    : translate_calls(translator, which, calls);
    for (const std::string& name : wanted) {
      const Field* field = which.field(name);
      if (field != nullptr && field->is_static)
        translator.text.named[name] = translator.final_value(translator.field_place({}, *field, name));
    }
  }));
  if (is_test) read_outcome_annotations(unit, which, *source);
  source->prints = !is_test && calls.empty();
  source->name = which.name;
  source->description = description_in(tree->text, which);
  constexpr std::string_view kShow = "@show ";
  if (const std::size_t tag = source->description.find(kShow); tag != std::string::npos) {
    const std::string id = source->description.substr(tag + kShow.size());
    source->show = {fmt::format("'{}'", id),
                    [self = source.get(), id](const isa::Outcome& it) { return one_line(self->id_of(it)) == id; }};
    source->description = one_line(source->description.substr(0, tag));
  }
  source->machine = {"armv8"};
  source->text = std::move(text);
  return source;
}

}  // namespace java

std::unique_ptr<Source> read_java(Text text, const ReadOptions& options) {
  auto source = java::read_java_program(std::move(text), options, {});
  source->is_java_file = true;
  return source;
}

}  // namespace fenceline::input
