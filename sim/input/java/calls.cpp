#include <fmt/format.h>

#include <algorithm>

#include "sim/input/java/translator.h"

// Choosing the method that a call means, and inlining it.
namespace fenceline::input::java {
namespace {

constexpr int kMaxDepth = 40;

bool is_variadic(const Method& method) {
  return !method.parameters().children.empty() && method.parameters().back().find(Syntax::Word) != nullptr;
}

const Node& type_node(const Node& parameter) {
  const Node* type = parameter.find(Syntax::Type);
  return type == nullptr ? parameter : *type;
}

/// The length of its longest line of ancestors.
int depth_of(const Class* which) {
  int depth = 0;
  if (which == nullptr) return depth;
  for (const auto& [parent, node] : which->parents) depth = std::max(depth, depth_of(parent) + 1);
  return depth;
}

/// The method of an object's own class that a call of `declared` runs.
Method implementation(const Method& declared, const Class& actual) {
  if (declared.node->has_modifier("private")) return declared;
  const Node* variables = declared.owner->node->find(Syntax::TypeParameters);
  const auto same_type = [&](const Node& ours, const Node& theirs) {
    const std::string_view name = type_node(theirs).name();
    const bool generic = variables != nullptr && variables->contains([&](const Node& it) { return it.text == name; });
    return generic || simple_name(type_node(ours).name()) == simple_name(name);
  };
  const std::vector<Node>& theirs = declared.parameters().children;
  for (const Method& each : actual.methods(declared.node->name())) {
    const std::vector<Node>& ours = each.parameters().children;
    if (!each.is_abstract() && std::equal(ours.begin(), ours.end(), theirs.begin(), theirs.end(), same_type))
      return each;
  }
  return declared;
}

}  // namespace

Val Translator::call(const Node& node) {
  if (auto special = variable_call(node)) return std::move(*special);
  const std::string_view name = node.callee();
  const Class* named = node.size() == 3 ? class_named(node[0]) : nullptr;
  std::optional<Val> receiver;
  if (node.size() == 2) {
    for (const Class* around = frame.owner; around != nullptr && named == nullptr; around = around->outer) {
      if (!unit.classes.complete(around)->methods(name).empty()) named = around;
    }
    for (const Class* from : static_imports(name)) {
      if (named == nullptr && !from->methods(name).empty()) named = from;
    }
    if (named == nullptr)
      refuse(node, fmt::format("`{}` is no method of this file, nor of the Java that fenceline runs", name));
  } else if (named == nullptr) {
    receiver = evaluate(node[0]);
    receiver->fresh = false;
  }
  std::vector<Val> arguments = evaluate_all(node.back(), &receiver);
  const auto subject = set_for_now(subject_, frame.in_library() ? subject_
                                             : node.size() == 3 ? one_line(node[0].text)
                                                                : "this");
  if (named != nullptr) {
    const Method method = overload(*named, name, arguments, node);
    if (method.is_static()) return invoke(method, std::nullopt, std::move(arguments), node);
    receiver = enclosing_instance(named, node);
  }
  return call_on(*receiver, name, std::move(arguments), node, node.size() == 3 && node[0].text == "super");
}

Val Translator::call_on(Val receiver, std::string_view name, std::vector<Val> arguments, const Node& at, bool exact) {
  if (!receiver.type.is_reference()) refuse(at, fmt::format("{} has no method `{}`", receiver.type.name(), name));
  if (receiver.type.is("VarHandle")) return handle_call(receiver, name, std::move(arguments), at);
  const Class& apparent = receiver.type.of != nullptr ? *receiver.type.of : *library("Object").of;
  const Method declared = overload(apparent, name, arguments, at);
  if (declared.is_static()) return invoke(declared, std::nullopt, std::move(arguments), at);
  require_non_null(receiver, subject_);
  if (exact || primitive_of_box(receiver.type) || receiver.type.is("String"))
    return invoke(declared, receiver, std::move(arguments), at);

  // Objects that run the same code, and capture nothing, share one inlined copy.
  struct Group {
    Method method;
    std::vector<Object*> objects;
    bool alone = false;
  };
  std::vector<Group> groups;
  if (receiver.type.is("Object") && known(receiver) == nullptr) groups.push_back({declared});  // a box is no object
  for (Object* object : targets(receiver)) {
    const Method method = object->type.of == nullptr ? declared : implementation(declared, *object->type.of);
    const bool alone = object->function != nullptr || !object->captures.empty();
    auto group = std::find_if(groups.begin(), groups.end(),
                              [&](const Group& it) { return !alone && !it.alone && it.method == method; });
    if (group == groups.end()) group = groups.insert(group, {method, {}, alone});
    group->objects.push_back(object);
  }
  const Bindings bindings = bindings_of(declared, receiver.type, arguments);
  const Type result = unit.classes.resolve(*declared.node->find(Syntax::Type), declared.owner, bindings);
  const auto run = [&](const Group& group) {
    Val self = receiver;
    if (group.alone) self.object = group.objects.front();
    if (group.method.is_abstract() && group.alone && self.object->function != nullptr) {
      return call_function(self, result, converted(declared, bindings, arguments, at), at);
    }
    if (!apparent.extends(group.method.owner)) {
      self.type = group.objects.size() == 1 ? unit.classes.as_ancestor(group.objects.front()->type, group.method.owner)
                                            : Type{Type::Reference, group.method.owner};
    }
    Val value = invoke(group.method, self, arguments, at);
    // The class that runs may know less of the type arguments than the caller does.
    if (value.type.is_reference() && result.is_reference() && !unit.classes.is_subtype(value.type, result))
      value.type = result;
    return value;
  };
  if (groups.size() == 1) return run(groups.front());

  const int local = out().declare("", result);
  const std::function<void(std::size_t)> dispatch = [&](std::size_t left) {
    if (left == 0) return out().emit({.kind = jmm::Statement::Kind::Fail}, "ClassCastException");
    const Code call_it = [&] {
      // Any object might be the receiver, even one whose method is running. To follow that would have no end.
      const Group& group = groups[left - 1];
      const Node* lambda = group.alone ? group.objects.front()->function : nullptr;
      const Node* code = lambda == nullptr ? group.method.node : lambda;
      if (declared.owner->library && !dispatched_.insert(code).second) {
        return out().emit({.kind = jmm::Statement::Kind::Fail},
                          fmt::format("Error: fenceline cannot follow this recursive call of {}", name));
      }
      const AtExit returned([&] { dispatched_.erase(code); });
      const Val value = run(group);
      if (result.kind != Type::Void) out().store(local, convert(value, result, at));
    };
    if (left == 1) return call_it();
    out().branch(out().test_of(is_one_of(receiver, groups[left - 1].objects)), call_it, [&] { dispatch(left - 1); });
  };
  dispatch(groups.size());
  return take(local);
}

void Translator::for_each_target(const Val& reference, const std::function<void(Object&)>& code) {
  const std::vector<Object*> objects = targets(reference);
  out().block([&](jmm::Label done) {
    for (Object* object : objects) {
      const Operand candidate = object == objects.back() ? Operand::of_constant(object->address) : reference.operand;
      out().branch({isa::Function::Equal, candidate, Operand::of_constant(object->address)}, [&] {
        code(*object);
        out().jump(done);
      });
    }
    out().emit({.kind = jmm::Statement::Kind::Fail}, "ClassCastException");
  });
}

Val Translator::call_function(const Val& function, const Type& result, std::vector<Val> arguments, const Node& at) {
  const Object& object = *known(function);
  const Node& code = *object.function;
  Frame inner{object.context, std::nullopt, object.bindings};
  if (object.captures.contains("this")) inner.self = captured(function, "this");
  if (inner.self && !inner.self->is_constant()) out().flow.non_null.insert(inner.self->operand.reg);
  const auto inside = set_for_now(frame, inner);
  const auto here =
      standing_at(code, code[1].kind == Syntax::Block ? code.text.substr(0, code.text.find('{')) : code.text);
  const auto locals = scope();
  const auto depth = set_for_now(depth_, depth_ + 1);
  if (depth_ > kMaxDepth) refuse(at, fmt::format("calls nest deeper than the limit of {}", kMaxDepth));
  Val value;
  if (code.kind == Syntax::Lambda) {
    if (code[0].size() != arguments.size()) refuse(code, "this lambda has the wrong number of parameters");
    for (const auto& [name, capture] : object.captures) {
      if (name != "this") bind(name, capture.type, captured(function, name), false);
    }
    bind_parameters(code[0], &code[1], arguments);
    if (code[1].kind == Syntax::Block) return inline_body(code[1], result, {});
    const auto expression = standing_at(code[1], code[1].text);
    value = evaluate(code[1]);
  } else if (const std::string_view name = code[1].text; object.denotes == nullptr) {
    value = call_on(*inner.self, name, std::move(arguments), code);
  } else if (name == "new") {
    value = construct({Type::Reference, object.denotes}, std::move(arguments), code);
  } else if (const auto all = object.denotes->methods(name);
             arguments.empty() || all.empty() || all.front().is_static()) {
    const Method method = overload(*object.denotes, name, arguments, code);
    value = invoke(method, std::nullopt, std::move(arguments), code);
  } else {
    const Val receiver = convert(arguments.front(), {Type::Reference, object.denotes}, code);
    value = call_on(receiver, name, {arguments.begin() + 1, arguments.end()}, code);
  }
  return result.kind == Type::Void ? Val{} : convert(value, result, code);
}

Bindings Translator::bindings_of(const Method& method, const Type& receiver, const std::vector<Val>& arguments) {
  Bindings bindings = unit.classes.bindings_for(receiver, method.owner);
  const Node* variables = method.node->find(Syntax::TypeParameters);
  if (variables == nullptr) return bindings;
  for (const Node* variable : variables->all(Syntax::Name)) {
    Type& bound = bindings[variable->text] = library("Object");
    for (std::size_t i = 0; i < std::min(arguments.size(), method.parameters().size()); ++i) {
      const Type& given = arguments[i].type;
      if (type_node(method.parameters()[i]).text != variable->text || given.kind == Type::Null) continue;
      bound = given.is_reference() ? given : library(box_name(given.kind));
    }
  }
  return bindings;
}

Method Translator::overload(const Class& which, std::string_view name, const std::vector<Val>& arguments,
                            const Node& at) {
  constexpr int kBoxing = 100;
  constexpr int kVariadic = 10000;
  constexpr int kNoMatch = 1000000;
  const auto distance = [&](const Type& from, const Type& to) {
    if (from.is_reference() != to.is_reference()) {
      const bool fits = from.is_reference() ? primitive_of_box(from) || from.is("Object")
                                            : to.is("Object") || to.is("Number") || primitive_of_box(to) == from.kind;
      return fits ? kBoxing + (to.is_reference() ? 0 : static_cast<int>(to.kind)) : kNoMatch;
    }
    if (!from.is_reference())
      return from.kind == to.kind                                                ? 0
             : from.is_numeric() && from.kind < to.kind && to.kind != Type::Char ? to.kind - from.kind
                                                                                 : kNoMatch;
    if (unit.classes.is_subtype(from, to)) return from.of == to.of ? 0 : kBoxing - 1 - depth_of(to.of);
    return from.is("Object") ? kBoxing : kNoMatch;
  };
  std::vector<Method> candidates = which.methods(name);
  std::erase_if(candidates, [&](const Method& it) {
    return arguments.size() != it.parameters().size() &&
           (!is_variadic(it) || arguments.size() + 1 < it.parameters().size());
  });
  // The types of a lone candidate are checked when the arguments are converted, with what its type variables mean.
  if (candidates.size() == 1) return candidates.front();
  std::pair<int, Method> best{kNoMatch, {}};
  for (const Method& method : candidates) {
    const Bindings bindings = bindings_of(method, {Type::Reference, &which}, arguments);
    std::int64_t total = is_variadic(method) ? kVariadic : 0;
    for (std::size_t i = 0; i + (is_variadic(method) ? 1 : 0) < method.parameters().size(); ++i) {
      const Node& parameter = method.parameters()[i];
      total +=
          distance(arguments[i].type, unit.classes.resolve(type_node(parameter), method.owner, bindings, &parameter));
    }
    if (total < best.first) best = {static_cast<int>(total), method};
  }
  if (best.first < kNoMatch) return best.second;
  std::vector<std::string> types;
  for (const Val& argument : arguments) types.push_back(argument.type.name());
  if (const std::vector<Method> all = which.methods(name); !all.empty() && !all.front().owner->library) {
    refuse(at, fmt::format("`{}` takes {}, not ({})", name, one_line(all.front().parameters().text),
                           fmt::join(types, ", ")));
  }
  refuse(at, fmt::format("`{}.{}({})` is not in this file, nor in the Java that fenceline runs", which.name, name,
                         fmt::join(types, ", ")));
}

std::vector<Val> Translator::converted(const Method& method, const Bindings& bindings, std::vector<Val> arguments,
                                       const Node& at) {
  for (std::size_t i = 0; i < method.parameters().size(); ++i) {
    const Node& parameter = method.parameters()[i];
    const Type type = unit.classes.resolve(type_node(parameter), method.owner, bindings, &parameter);
    const bool packs =
        parameter.find(Syntax::Word) != nullptr && (i + 1 != arguments.size() || arguments[i].type.kind != Type::Array);
    if (packs) {
      const Val array = new_array(type, static_cast<Value>(arguments.size() - i), at);
      for (std::size_t k = i; k < arguments.size(); ++k) {
        write(element_place(array, Val::constant({Type::Int}, static_cast<Value>(k - i)), "argument"),
              convert(arguments[k], type.arguments.front(), at));
      }
      arguments.resize(i);
      arguments.push_back(array);
    }
    arguments[i] = convert(arguments[i], type, at);
    arguments[i].fresh = false;
  }
  return arguments;
}

void Translator::bind_parameters(const Node& parameters, const Node* body, const std::vector<Val>& arguments) {
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    bind(parameters[i].name(), arguments[i].type, arguments[i], assigns(*body, parameters[i].name()));
  }
}

Val Translator::invoke(const Method& method, const std::optional<Val>& self, std::vector<Val> arguments,
                       const Node& at) {
  if (method.body() == nullptr) return native(method, self, arguments, at);
  if (method.is_constructor()) refuse(*method.node, "a method needs a return type");
  const Bindings bindings = bindings_of(method, self ? self->type : Type{}, arguments);
  arguments = converted(method, bindings, std::move(arguments), at);
  if (!method.owner->library) statics_of(*method.owner);

  const auto inside = set_for_now(frame, Frame{method.owner, self, bindings});
  const auto depth = set_for_now(depth_, depth_ + 1);
  if (depth_ > kMaxDepth) {
    refuse(at, fmt::format("calls nest deeper than the limit of {}; recursion must end whatever other threads do",
                           kMaxDepth));
  }
  const auto locals = scope();
  bind_parameters(method.parameters(), method.body(), arguments);
  const Type result = type_of(*method.node->find(Syntax::Type));
  if (!method.node->has_modifier("synchronized")) return inline_body(*method.body(), result, {});
  return inline_body(*method.body(), result, [&](const Code& body) {
    const Node& first = *method.node->find(Syntax::Type);
    const auto here =
        standing_at(first, "synchronized " + std::string(first.text.begin(), method.parameters().text.end()));
    synchronize(self ? *self : Val::of(statics_of(*method.owner)), *method.node,
                self ? "this" : method.owner->name + ".class", body);
  });
}

Val Translator::inline_body(const Node& body, const Type& result, const std::function<void(const Code&)>& around) {
  const auto returns = [](const Node& node) { return node.kind == Syntax::Return; };
  const auto contains_return = [&](const Node& node) { return node.contains(returns); };
  const bool straight = !around && !body.children.empty() && returns(body.back()) && body.back().size() == 1 &&
                        std::none_of(body.children.begin(), body.children.end() - 1, contains_return);
  if (straight) {  // its value needs no variable
    for (std::size_t i = 0; i + 1 < body.size(); ++i) statement(body[i]);
    const auto here = standing_at(body.back(), body.back().text);
    return convert(evaluate(body.back()[0]), result, body.back());
  }
  const int local = out().declare("", result);
  out().block([&](jmm::Label exit) {
    const auto returning = entering({Control::Kind::Method, exit, 0, nullptr, local});
    const Code code = [&] { statements(body); };
    around ? around(code) : code();
  });
  return take(local);
}

}  // namespace fenceline::input::java
