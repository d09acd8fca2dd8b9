#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "sim/input/java/java_source.h"
#include "sim/input/scenario/keys.h"
#include "sim/input/scenario/variables.h"

namespace fenceline::input {
namespace scenario {
namespace {

using java::JavaSource;
using java::Piece;
using java::Translator;

/// One thread, or one copy of a body.
struct Body {
  std::string name;
  int copy = -1;
  std::shared_ptr<const java::Tree> code;
};

/// YAML joins the lines of any text that does not start with `|`, and a comment would then hide the code after it.
void refuse_joined_comments(const Yaml& code, std::string_view file_contents) {
  const std::string_view text = code.text();
  std::size_t in_file = 0;
  for (std::size_t at = text.find("//"); at != std::string_view::npos; at = text.find("//", text.find('\n', at))) {
    const std::string_view comment = text.substr(at, text.find('\n', at) - at);
    in_file = file_contents.find(comment, in_file);
    if (in_file == std::string_view::npos)
      code.fail("YAML joins these lines, so a // comment hides the code after it; put `|` before the code");
  }
}

std::vector<Body> read_bodies(const Yaml& section, std::string_view file_contents, int given_copies) {
  std::vector<Body> bodies;
  for (const auto& [key, spec] : section.entries()) {
    if (spec.is_map()) spec.allow_keys(names_of(kThreadKeys));
    const Yaml code = spec.is_map() ? spec.at("code") : spec;
    if (!code.is_null()) refuse_joined_comments(code, file_contents);
    const std::shared_ptr<const java::Tree> tree =
        java::parse(code.is_null() ? "" : code.text(), java::Goal::Statements, code.file(), code.text_line());
    const auto copies = spec.is_map() ? spec.find("copies") : std::nullopt;
    if (!copies) bodies.push_back({key.text(), -1, tree});
    for (int i = 0; copies && i < (given_copies > 0 ? given_copies : copies->integer(1, isa::kMaxThreads)); ++i)
      bodies.push_back({key.text() + std::to_string(i), i, tree});
    if (bodies.size() > isa::kMaxThreads) key.fail(fmt::format("more than the limit of {} threads", isa::kMaxThreads));
  }
  if (given_copies > 0 && std::ranges::all_of(bodies, [](const Body& body) { return body.copy < 0; }))
    section.fail("--copies needs a thread that has `copies`");
  if (bodies.empty()) section.fail("a scenario needs at least one thread");
  return bodies;
}

/// The locals that an outcome holds. A name that several threads use gets its thread's in front.
std::vector<std::pair<std::string, Piece>> shown_locals(Translator& translator, const std::set<std::string>& wanted) {
  struct Local {
    std::string name, full_name;
    Piece piece;
  };
  std::vector<Local> locals;
  std::map<std::string, int> uses;
  for (java::Runner& runner : translator.runners) {
    std::map<std::string, int> own = runner.undeclared;
    for (const int local : runner.outermost) {
      const std::string& name = runner.out.locals[local].name;
      if (wanted.contains(name) || wanted.contains(runner.name + "." + name)) own.try_emplace(name, local);
    }
    for (const auto& [name, local] : own) {
      ++uses[name];
      locals.push_back({name,
                        runner.name + "." + name,
                        {"", runner.out.locals[local].type.kind, runner.index, runner.out.home_of(local)}});
    }
  }
  std::vector<std::pair<std::string, Piece>> shown;
  for (const Local& local : locals) {
    translator.text.named[local.full_name] = local.piece;
    shown.emplace_back(uses[local.name] == 1 ? local.name : local.full_name, local.piece);
  }
  return shown;
}

std::unique_ptr<JavaSource> translate_threads(const Yaml& root, const Text& text, const std::set<std::string>& wanted,
                                              int copies) {
  const std::vector<Body> bodies = read_bodies(root.at("threads"), text.contents, copies);
  std::vector<std::string> names;
  for (const Body& body : bodies) {
    if (std::count(names.begin(), names.end(), body.name) > 0)
      root.at("threads").fail("two threads are named " + body.name);
    names.push_back(body.name);
  }
  const auto section = root.find("variables");
  const std::vector<Variable> variables = section ? read_variables(*section, names) : std::vector<Variable>{};

  java::Unit unit{root.file()};
  unit.is_scenario = true;
  return std::make_unique<JavaSource>(Translator::translate(unit, [&](Translator& translator) {
    std::vector<std::pair<std::string, isa::Value>> cells;
    for (const Variable& variable : variables) {
      for (auto& cell : declare(variable, translator)) cells.push_back(std::move(cell));
    }
    for (const Body& body : bodies) {
      translator.add_thread(body.name, [&] {
        const java::Val index = java::Val::constant({java::Type::Int}, body.copy);
        if (body.copy >= 0) translator.bind("id", index.type, index, false);
        translator.statements(body.code->root);
      });
    }
    translator.run_threads();
    auto shown = shown_locals(translator, wanted);
    for (const auto& [name, address] : cells) {
      const java::Cell& cell = translator.heap.cell(address);
      if (cell.writer != java::Cell::kNobody || wanted.contains(name))
        shown.emplace_back(name, Piece{"", cell.type.kind, -1, address});
    }
    java::print_named(translator.text, shown);
  }));
}

/// A file beside the scenario, or a bundled one beside a bundled scenario.
Text program_text(const Yaml& program) {
  const std::filesystem::path path = std::filesystem::path(program.file()).parent_path() / program.text();
  if (extension_of(path) != ".java") program.fail("`program` names a .java file");
  for (const auto& [name, contents] : bundled_files()) {
    if (name == path.string() && !std::filesystem::exists(program.file())) return {path, std::string(contents)};
  }
  if (!std::filesystem::exists(path)) program.fail(fmt::format("there is no file {}", path.string()));
  return read_text(path);
}

MachineChoice machine_choice(const Yaml& root, const Text& text) {
  const auto machine = root.find("machine");
  if (!machine) return {"armv8"};
  return {machine->is_map() ? "" : machine->text(), machine->is_map() ? text.contents : "", text.file, machine->line()};
}

}  // namespace
}  // namespace scenario

std::unique_ptr<Source> read_scenario(Text text, const ReadOptions& options) {
  const Yaml root = Yaml::parse(text);
  root.allow_keys(names_of(scenario::kScenarioKeys));
  const std::vector<std::string_view> kinds = names_of(scenario::kExpectKeys);
  std::vector<std::pair<Expectation::Kind, Yaml>> expectations;
  if (const auto expect = root.find("expect")) {
    expect->allow_keys(kinds);
    for (const auto& [kind, list] : expect->entries()) {
      if (list.items().empty())
        kind.fail(fmt::format("`{}` needs a condition; put one that starts with ! in quotes", kind.text()));
      for (const Yaml& item : list.items())
        expectations.emplace_back(static_cast<Expectation::Kind>(kind.choice(kinds)), item);
    }
  }
  const auto show = root.find("show");
  std::set<std::string> wanted;
  const auto want = [&](const Yaml& it) {
    wanted.merge(java::names_in_condition(it.text(), it.file(), it.text_line()));
  };
  for (const auto& [kind, condition] : expectations) want(condition);
  if (show) want(*show);

  const auto program = root.find("program");
  if (program && (root.find("threads") || root.find("variables")))
    program->fail("`program` takes the place of `variables` and `threads`");
  auto source = program ? java::read_java_program(scenario::program_text(*program), options, wanted)
                        : scenario::translate_threads(root, text, wanted, options.copies);
  const auto condition_of = [&](const Yaml& it) { return source->condition_at(it.text(), it.file(), it.text_line()); };
  for (const auto& [kind, condition] : expectations) source->expectations.push_back({kind, condition_of(condition)});
  if (show) source->show = condition_of(*show);
  const auto name = root.find("name");
  source->name = name ? name->text() : std::filesystem::path(text.file).stem().string();
  if (const auto description = root.find("description")) source->description = description->text();
  source->machine = scenario::machine_choice(root, text);
  if (!program) source->text = std::move(text);
  return source;
}

}  // namespace fenceline::input
