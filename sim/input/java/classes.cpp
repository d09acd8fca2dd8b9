#include "sim/input/java/classes.h"

#include <fmt/format.h>

#include "sim/input/error.h"

namespace fenceline::input::java {
namespace {

constexpr int kMaxAncestors = 64;

}  // namespace

const Node& Classes::generate(std::string text) {
  return trees_.emplace_back(parse(std::move(text), Goal::File, "the built-in library", 0))->root[0];
}

Class& Classes::add(const Node& node, const Class* outer, const Node& members, std::string name, bool library) {
  Class& made = classes_.emplace_back(Class{std::move(name), &node, {}, outer, library});
  by_node_[&node] = &made;
  if (!library && node.kind != Syntax::New) by_name_.emplace(made.name, &made);
  const Node* word = node.find(Syntax::Word);
  made.is_interface = word != nullptr && word->text.ends_with("interface");
  made.is_enum = word != nullptr && word->text == "enum";
  for (const Node& member : members.children) {
    made.members.push_back(&member);
    if (member.kind == Syntax::Class) declare(member, &made, false);
  }
  if (const std::string implied = node.kind == Syntax::Class ? implied_members(node) : ""; !implied.empty()) {
    for (const Node& member : generate("class Implied {" + implied + "}").back().children)
      made.members.push_back(&member);
  }
  for (const Node* member : made.members) {
    if (member->kind == Syntax::Method) made.methods_by_name.emplace(member->name(), member);
  }
  return made;
}

const Class& Classes::declare(const Node& node, const Class* outer, bool local) {
  if (const auto known = by_node_.find(&node); known != by_node_.end()) return *complete(known->second);
  const bool anonymous = node.kind == Syntax::New;
  Class& made =
      add(node, outer, node.back(), std::string(simple_name(anonymous ? node[0].name() : node.name())), false);
  const bool plain_class = anonymous || node.find(Syntax::Word)->text == "class";
  made.captures = plain_class && (local || (outer != nullptr && !outer->is_interface && !node.has_modifier("static")));
  return local ? *complete(&made) : made;
}

const Class& Classes::declare_implicit(const Node& root, std::string name) {
  return add(root, nullptr, root, std::move(name), false);
}

const Class* Classes::library(std::string_view name) {
  if (const auto known = library_.find(name); known != library_.end()) return known->second;
  std::string source = library_source(name);
  const Node* node = source.empty() ? nullptr : &generate(std::move(source));
  const Class* made = node == nullptr ? nullptr : &add(*node, nullptr, node->back(), std::string(name), true);
  library_.emplace(name, made);
  return complete(made);
}

const Class* Classes::find(std::string_view name, const Class* context) {
  const std::string_view simple = simple_name(name);
  if (context != nullptr && context->library) return library(simple);
  if (simple != name) {
    const std::string_view qualifier = name.substr(0, name.size() - simple.size() - 1);
    if (qualifier.starts_with("java.")) return library(simple);
    if (const Class* outer = find(qualifier, context); outer != nullptr && !outer->library) context = outer;
  }
  const auto [first, last] = by_name_.equal_range(simple);
  for (; context != nullptr; context = context->outer) {
    for (auto each = first; each != last; ++each) {
      if (each->second->outer == context) return complete(each->second);
    }
  }
  return first == last ? library(simple) : complete(first->second);
}

const Class* Classes::complete(const Class* which) {
  if (which == nullptr || which->completed || which->completing) return which;
  Class& it = *by_node_.at(which->node);
  it.completing = true;
  if (++completing_ > kMaxAncestors) {
    throw Error(file_, it.node->line, fmt::format("more than the limit of {} superclasses", kMaxAncestors));
  }
  std::vector<const Node*> named;
  if (it.node->kind == Syntax::New) named.push_back(&(*it.node)[0]);
  for (const Syntax clause : {Syntax::Extends, Syntax::Implements}) {
    if (const Node* types = it.node->find(clause)) {
      for (const Node& type : types->children) named.push_back(&type);
    }
  }
  for (const Node* type : named) {
    const Class* parent = resolve(*type, it.library ? &it : it.outer, {}).of;
    if (parent == nullptr || !parent->completed) {
      throw Error(file_, type->line, fmt::format("`{}` cannot extend `{}`", it.name, type->text));
    }
    it.parents.emplace_back(parent, type);
    if (!parent->is_interface) it.super = parent;
    it.captures = it.captures || parent->captures;
  }
  if (it.super == nullptr && !(it.library && it.name == "Object")) {
    it.super = library(it.is_enum ? "Enum" : "Object");
    it.parents.emplace(it.is_interface ? it.parents.end() : it.parents.begin(), it.super, nullptr);
  }
  for (const Node* member : it.members) {
    if (member->kind == Syntax::Constant) it.fields.push_back({member->name(), &it, member, member, true, true});
    if (member->kind != Syntax::Variables) continue;
    for (const Node* declarator : member->all(Syntax::Declarator)) {
      it.fields.push_back({declarator->name(), &it, member, declarator,
                           it.is_interface || member->has_modifier("static"),
                           it.is_interface || member->has_modifier("final"), member->has_modifier("volatile")});
    }
  }
  for (const Field& field : it.fields) it.fields_by_name.emplace(field.name, &field);
  lay_out(it);
  --completing_;
  it.completing = false;
  it.completed = true;
  return &it;
}

Type Classes::resolve(const Node& type, const Class* context, const Bindings& bindings, const Node* declarator) {
  const std::string_view name = type.name();
  Type resolved;
  if (const auto bound = bindings.find(name); bound != bindings.end()) {
    resolved = bound->second;
  } else if (const auto primitive = primitive_named(name)) {
    resolved.kind = *primitive;
  } else if (const Class* found = find(name == "?" ? "Object" : name, context)) {
    resolved = {Type::Reference, found};
    for (const Node* argument : type.all(Syntax::Type)) {
      // A type argument is only a hint, so a variable that is bound nowhere is Object.
      const std::string_view word = argument->name();
      const bool known = bindings.contains(word) || primitive_named(word) || find(word, context) != nullptr;
      resolved.arguments.push_back(known ? resolve(*argument, context, bindings) : library_type("Object"));
    }
  } else {
    for (; context != nullptr && resolved.kind == Type::Void; context = context->outer) {
      const Node* variables = context->node->find(Syntax::TypeParameters);
      const auto same = [name](const Node& each) { return each.text == name; };
      if (variables != nullptr && variables->contains(same)) resolved = library_type("Object");
    }
    if (resolved.kind == Type::Void) {
      throw Error(file_, type.line, fmt::format("`{}` is not in this file, nor in the Java that fenceline runs", name));
    }
  }
  std::size_t dimensions = type.all(Syntax::Dimension).size();
  if (declarator != nullptr) dimensions += declarator->all(Syntax::Dimension).size();
  if (declarator != nullptr && declarator->kind == Syntax::Parameter)
    dimensions += declarator->all(Syntax::Word).size();
  while (dimensions-- > 0) resolved = Type::array_of(std::move(resolved));
  return resolved;
}

Bindings Classes::bindings_for(const Type& type, const Class* ancestor) {
  Bindings own;
  if (type.of == nullptr) return own;
  if (const Node* variables = type.of->node->find(Syntax::TypeParameters)) {
    std::size_t i = 0;
    for (const Node* variable : variables->all(Syntax::Name)) {
      own[variable->text] = i < type.arguments.size() ? type.arguments[i++] : library_type("Object");
    }
  }
  if (type.of == ancestor) return own;
  for (const auto& [parent, node] : type.of->parents) {
    if (node != nullptr && parent->extends(ancestor)) return bindings_for(resolve(*node, type.of, own), ancestor);
  }
  return {};
}

Type Classes::as_ancestor(const Type& type, const Class* ancestor) {
  Type seen{Type::Reference, ancestor};
  const Node* variables = ancestor->node->find(Syntax::TypeParameters);
  if (variables == nullptr) return seen;
  const Bindings bindings = bindings_for(type, ancestor);
  for (const Node* variable : variables->all(Syntax::Name)) {
    seen.arguments.push_back(bindings.contains(variable->text) ? bindings.at(variable->text) : library_type("Object"));
  }
  return seen;
}

bool Classes::is_subtype(const Type& type, const Type& of) const {
  if (!type.is_reference() || !of.is_reference()) return type.kind == of.kind;
  if (type.kind == Type::Null || of.is("Object")) return true;
  if (type.kind != of.kind) return false;
  if (type.kind == Type::Array) return is_subtype(type.arguments.front(), of.arguments.front());
  return type.of == nullptr ? of.of != nullptr && of.of->is_interface : type.of->extends(of.of);
}

std::vector<const Class*> Classes::declared() {
  std::vector<const Class*> own;
  for (const Class& each : classes_) {
    if (!each.library) own.push_back(&each);
  }
  return own;
}

}  // namespace fenceline::input::java
