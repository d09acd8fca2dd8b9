#include <fmt/format.h>

#include <algorithm>
#include <regex>

#include "sim/input/error.h"
#include "sim/input/java/shapes.h"

namespace fenceline::input::java {
namespace {

constexpr std::size_t kMaxPatternBytes = 1000;

/// One @Outcome. With no ids it takes whatever the others leave.
struct Verdict {
  std::vector<std::string> ids;
  std::vector<std::regex> patterns;
  std::string expectation;
  std::string description;
};

/// The strings of an annotation's element: one, several in braces, or a sum of literals.
std::vector<std::string> strings_of(const Node& value) {
  std::vector<std::string> strings;
  if (value.kind == Syntax::Elements) {
    for (const Node& each : value.children) strings.push_back(strings_of(each).at(0));
    return strings;
  }
  std::string joined;
  value.contains([&](const Node& part) {
    if (part.kind == Syntax::String) joined += unquote(part.text);
    return false;
  });
  return {joined};
}

Verdict read_verdict(const Node& annotation, const std::string& file) {
  Verdict verdict;
  for (const Node* element : annotation.all(Syntax::Element)) {
    const std::string_view key = (*element)[0].text;
    if (key == "id") verdict.ids = strings_of(element->back());
    if (key == "expect") verdict.expectation = simple_name(element->back().text);
    if (key == "desc") verdict.description = fmt::to_string(fmt::join(strings_of(element->back()), " "));
  }
  std::erase(verdict.ids, "");
  for (const std::string& id : verdict.ids) {
    if (id.size() > kMaxPatternBytes)
      throw Error(file, annotation.line, fmt::format("an id may have at most {} bytes", kMaxPatternBytes));
    try {
      verdict.patterns.emplace_back(id);
    } catch (const std::regex_error& error) {
      throw Error(file, annotation.line, fmt::format("the id \"{}\" is no regular expression: {}", id, error.what()));
    }
  }
  return verdict;
}

/// As jcstress chooses: an id that is the same, then a pattern that matches, then the default. Any hang is its STALE.
const Verdict* verdict_on(const std::vector<Verdict>& verdicts, const std::string& id) {
  const std::function<bool(const Verdict&)> tests[] = {
      [&](const Verdict& it) { return std::count(it.ids.begin(), it.ids.end(), id) > 0; },
      [&](const Verdict& it) {
        const auto matches = [&](const std::regex& pattern) {
          return id.size() <= kMaxPatternBytes && std::regex_match(id, pattern);
        };
        return std::any_of(it.patterns.begin(), it.patterns.end(), matches);
      },
      [&](const Verdict& it) { return id == "DEADLOCK" && std::ranges::count(it.ids, "STALE") > 0; },
      [](const Verdict& it) { return it.ids.empty(); }};
  for (const auto& test : tests) {
    if (const auto found = std::find_if(verdicts.begin(), verdicts.end(), test); found != verdicts.end())
      return &*found;
  }
  return nullptr;
}

}  // namespace

std::vector<Method> annotated_methods(const Class& which, std::string_view annotation) {
  std::vector<Method> found;
  for (const Node* member : which.members) {
    if (member->kind == Syntax::Method && !member->annotations(annotation).empty()) found.push_back({member, &which});
  }
  return found;
}

void translate_jcstress(Translator& translator, const Class& test) {
  // The test itself, its result and any @State class that a method takes: one object of each.
  std::map<const Class*, Val> objects;
  std::optional<Val> result;
  const auto object_of = [&](const Class& which, const Node& at) {
    if (objects.contains(&which)) return objects.at(&which);
    translator.settle([&] { objects[&which] = translator.construct({Type::Reference, &which}, {}, at); });
    Object& object = *translator.heap.at(objects.at(&which).operand.constant);
    object.bare = !which.library;
    object.name = &which == &test ? "this" : std::string(at.name());
    if (which.library) result = objects.at(&which);
    return objects.at(&which);
  };
  const auto call_of = [&](const Method& method) -> Code {
    const Val self = object_of(test, *test.node);
    std::vector<Val> arguments;
    for (const Node& parameter : method.parameters().children) {
      const Node* declared = parameter.find(Syntax::Type);
      const Class* which = declared == nullptr ? nullptr : translator.unit.classes.resolve(*declared, &test, {}).of;
      if (which == nullptr) translator.refuse(parameter, "an actor takes only @State and result objects");
      arguments.push_back(object_of(*which, parameter));
    }
    return [&translator, method, self, arguments] {
      translator.out().site.line = method.node->find(Syntax::Name)->line;
      translator.invoke(method, self, arguments, *method.node);
    };
  };

  const std::vector<Method> signals = annotated_methods(test, "Signal");
  for (const auto& methods : {annotated_methods(test, "Actor"), signals}) {
    for (const Method& method : methods) translator.add_thread(std::string(method.node->name()), call_of(method));
  }
  for (const Method& arbiter : annotated_methods(test, "Arbiter")) {
    std::vector<Object*> actors;
    for (Runner& runner : translator.runners) actors.push_back(&translator.thread_object(runner));
    translator.add_thread(std::string(arbiter.node->name()), [&translator, actors, arbiter, call = call_of(arbiter)] {
      const auto here = translator.standing_at(*arbiter.node, "@Arbiter // waits for the actors");
      for (Object* actor : actors) translator.join_thread(*actor);
      call();
    });
  }
  translator.run_threads();

  translator.text.prints = {{}};
  std::vector<Piece>& pieces = translator.text.prints.front().pieces;
  if (!result) return pieces.push_back({"TERMINATED"});
  for (const Field& field : result->type.of->fields) {
    if (!pieces.empty()) pieces.push_back({", "});
    pieces.push_back(translator.final_value(translator.field_place(*result, field, "")));
    translator.text.named[std::string(field.name)] = pieces.back();
  }
}

void read_outcome_annotations(Unit& unit, const Class& test, JavaSource& source) {
  const Class* holder = &test;
  for (const Node* meta : test.node->annotations("JCStressMeta")) {
    const Node* element = meta->find(Syntax::Element);
    const bool names_class = element != nullptr && element->back().kind == Syntax::ClassLiteral;
    if (names_class) holder = unit.classes.resolve(element->back()[0], &test, {}).of;
  }
  while (holder != nullptr && holder->node->annotations("Outcome").empty()) holder = holder->super;
  if (holder == nullptr) return;
  const auto verdicts = std::make_shared<std::vector<Verdict>>();
  for (const Node* annotation : holder->node->annotations("Outcome"))
    verdicts->push_back(read_verdict(*annotation, unit.file));

  source.remark_on = [verdicts](const std::string& id) -> std::string {
    const Verdict* verdict = verdict_on(*verdicts, id);
    if (verdict == nullptr) return "no @Outcome lists it";
    return verdict->expectation + (verdict->description.empty() ? "" : ": " + verdict->description);
  };
  const auto is = [&source, verdicts](const Verdict& verdict) {
    const std::string ids =
        verdict.ids.empty() ? "any other outcome" : fmt::format("\"{}\"", fmt::join(verdict.ids, "\" or \""));
    return Condition{ids, [&source, verdicts, wanted = &verdict](const isa::Outcome& outcome) {
                       return verdict_on(*verdicts, source.id_of(outcome)) == wanted;
                     }};
  };
  for (const Verdict& verdict : *verdicts) {
    if (verdict.expectation == "FORBIDDEN") source.expectations.push_back({Expectation::Kind::Never, is(verdict)});
  }
}

}  // namespace fenceline::input::java
