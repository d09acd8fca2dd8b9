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
  if (unit.classes.declared().empty()) throw Error(unit.file, 0, "there is no class in this file");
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

/// A bare name is a call, and the last `;` may be left out.
std::unique_ptr<const Tree> parse_thread(const std::string& code) {
  const std::string origin = fmt::format("--thread '{}'", code);
  const bool is_bare_name = code.find_first_of("(=;") == std::string::npos;
  auto tree = parse(code + (is_bare_name ? "();" : code.ends_with(';') ? "" : ";"), Goal::Statements, origin, 0);
  if (tree->root.children.empty()) throw Error(origin, 0, "a thread is a call, as in 'writer()'");
  return tree;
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
    calls.push_back(parse_thread(call));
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
