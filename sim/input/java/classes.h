#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "models/isa/instruction.h"
#include "sim/input/java/syntax.h"

namespace fenceline::input::java {

struct Class;

struct Type {
  /// The numeric kinds are in the order of widening.
  enum Kind : std::uint8_t { Void, Boolean, Byte, Short, Char, Int, Long, Float, Double, Null, Reference, Array };

  Kind kind = Void;
  const Class* of = nullptr;    ///< of a Reference; null for a lambda that has not met its interface yet
  std::vector<Type> arguments;  ///< the type arguments, or an array's element type

  static Type array_of(Type element) { return {Array, nullptr, {std::move(element)}}; }
  bool is_reference() const { return kind >= Null; }
  bool is_numeric() const { return kind >= Byte && kind <= Double; }
  bool is_real() const { return kind == Float || kind == Double; }
  bool is(std::string_view library_class) const;
  /// The width that its arithmetic wraps at.
  isa::Type width() const;
  /// In an object, with compressed references.
  int bytes() const;
  std::string name() const;
  bool operator==(const Type&) const = default;
};

/// The primitive kind that has this name, or whose box has.
std::optional<Type::Kind> primitive_named(std::string_view name);
std::optional<Type::Kind> primitive_of_box(const Type& type);
std::string_view box_name(Type::Kind kind);

/// What type variables stand for.
using Bindings = std::map<std::string_view, Type>;

struct Field {
  std::string_view name;
  const Class* owner = nullptr;
  const Node* declaration = nullptr;  ///< Variables
  const Node* declarator = nullptr;
  bool is_static = false;
  bool is_final = false;
  bool is_volatile = false;
  int offset = 0;
};

struct Method {
  const Node* node = nullptr;
  const Class* owner = nullptr;

  const Node& parameters() const { return *node->find(Syntax::Parameters); }
  const Node* body() const { return node->find(Syntax::Block); }
  bool is_static() const { return node->has_modifier("static"); }
  bool is_constructor() const { return node->find(Syntax::Type) == nullptr; }
  bool is_abstract() const { return body() == nullptr && !node->has_modifier("native"); }
  bool operator==(const Method&) const = default;
};

struct Class {
  std::string name;
  const Node* node = nullptr;        ///< Class, or the New of an anonymous one
  std::vector<const Node*> members;  ///< in the order of the source
  const Class* outer = nullptr;
  bool library = false;
  std::multimap<std::string_view, const Node*> methods_by_name;
  bool is_interface = false;
  bool is_enum = false;
  bool captures = false;  ///< whether an instance keeps its outer instance or enclosing locals

  // The rest is filled in by Classes::complete.
  bool completed = false;
  bool completing = false;
  const Class* super = nullptr;
  std::vector<std::pair<const Class*, const Node*>> parents;  ///< the superclass and interfaces, with their Type nodes
  std::deque<Field> fields;
  std::map<std::string_view, const Field*> fields_by_name;
  int instance_bytes = 0;
  int static_bytes = 0;
  std::vector<std::pair<int, int>> occupied;  ///< the byte ranges of an instance that a subclass cannot use

  /// As `getName` gives it, but without a package of the user's.
  std::string full_name() const;
  bool extends(const Class* other) const;
  /// Its own or inherited.
  const Field* field(std::string_view wanted) const;
  /// Its own, then inherited ones. Constructors have the name of their class.
  std::vector<Method> methods(std::string_view wanted) const;
};

/// The classes of one program, and those of the built-in library that it uses.
class Classes {
 public:
  explicit Classes(std::string file) : file_(std::move(file)) {}

  /// Declares a Class node and those nested in it, or the body of a New. Declaring a node again finds the first.
  const Class& declare(const Node& node, const Class* outer, bool local);
  /// The class of a file whose fields and methods stand outside any class.
  const Class& declare_implicit(const Node& root, std::string name);

  /// The class that this name means inside `context`, or null.
  const Class* find(std::string_view name, const Class* context);
  Type library_type(std::string_view name) { return {Type::Reference, library(name)}; }
  /// The type that a Type node names, with the brackets of `declarator`. Throws Error for an unknown class.
  Type resolve(const Node& type, const Class* context, const Bindings& bindings, const Node* declarator = nullptr);
  /// The type variables of `ancestor`, as a value of type `type` has them.
  Bindings bindings_for(const Type& type, const Class* ancestor);
  Type as_ancestor(const Type& type, const Class* ancestor);
  bool is_subtype(const Type& type, const Type& of) const;

  /// The program's own, in the order of the source, and not yet complete.
  std::vector<const Class*> declared();
  /// Finds a class's parents and lays out its fields.
  const Class* complete(const Class* which);

 private:
  Class& add(const Node& node, const Class* outer, const Node& members, std::string name, bool library);
  const Class* library(std::string_view name);
  const Node& generate(std::string text);

  std::string file_;
  std::deque<Class> classes_;
  std::map<const Node*, Class*> by_node_;
  std::multimap<std::string_view, const Class*> by_name_;  ///< the program's own, less anonymous ones
  int completing_ = 0;
  std::vector<std::unique_ptr<const Tree>> trees_;
  std::map<std::string, const Class*, std::less<>> library_;
};

/// Gives a class's fields their offsets as HotSpot does, after its superclass has them.
void lay_out(Class& which);

inline constexpr int kArrayHeaderBytes = 16;

/// The source of the members that a record or an enum has without declaring them.
std::string implied_members(const Node& declaration);

/// The source of a class of the built-in library, or nothing.
std::string library_source(std::string_view name);

}  // namespace fenceline::input::java
