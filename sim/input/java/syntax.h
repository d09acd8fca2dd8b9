#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace fenceline::input::java {

/// The kinds of syntax node, each with its children. `?` is a child that may be missing, `*` any number.
enum class Syntax : std::uint8_t {
  Root,            ///< declarations, statements or one expression
  Name,            ///< an identifier, dotted in a type or an import; also `this` and `super`
  Word,            ///< a keyword or an operator
  Import,          ///< Word(static)? Name
  Modifiers,       ///< (Annotation | Word)*
  Annotation,      ///< Name Element*
  Element,         ///< Word(its key)? value
  Class,           ///< Modifiers Word Name TypeParameters? Parameters? Extends? Implements? Members
  TypeParameters,  ///< Name*
  Extends,         ///< Type*
  Implements,      ///< Type*
  Members,         ///< (Constant | Class | Initializer | Method | Variables)*
  Constant,        ///< Name Arguments? Members?, of an enum
  Initializer,     ///< Modifiers Block
  Method,          ///< Modifiers TypeParameters? Type? Name Parameters Block?; a constructor has no Type
  Parameters,      ///< Parameter*
  Parameter,       ///< Modifiers Type? Word(...)? Name Dimension*
  Variables,       ///< Modifiers Type Declarator*
  Declarator,      ///< Name Dimension* value?
  Type,            ///< Name Type* Dimension*
  Dimension,       ///< length?

  Block,         ///< statement*
  Evaluate,      ///< expression
  If,            ///< condition statement statement?
  While,         ///< condition statement
  Do,            ///< statement condition
  For,           ///< Block(start) Block(condition?) Block(update) statement
  ForEach,       ///< Parameter expression statement
  Break,         ///< Name?
  Continue,      ///< Name?
  Return,        ///< expression?
  Yield,         ///< expression
  Throw,         ///< expression
  Try,           ///< Resources? Block Catch* Finally?
  Resources,     ///<
  Catch,         ///< Modifiers Type* Name Block
  Finally,       ///< Block
  Synchronized,  ///< expression Block
  Assert,        ///< condition message?
  Labeled,       ///< Name statement
  Switch,        ///< expression Case*
  Case,          ///< Arguments(the labels; a Word is `default`) Word(-> or :) statement*

  Number,
  String,
  Character,
  Keyword,       ///< true, false or null
  Assign,        ///< target Word value
  Conditional,   ///< condition value value
  Binary,        ///< left Word right; the right of `instanceof` is a Pattern
  Pattern,       ///< Type Name?
  Prefix,        ///< Word operand
  Cast,          ///< Type operand
  Chain,         ///< only while parsing: an operand and its suffixes
  Postfix,       ///< operand Word
  Member,        ///< operand Name
  Call,          ///< operand? Name Arguments
  Index,         ///< operand index
  Reference,     ///< operand Name, as in `this::run`
  Arguments,     ///< expression*
  New,           ///< Type Arguments Members?
  NewArray,      ///< Type Dimension* Elements?
  Elements,      ///< expression*
  Lambda,        ///< Parameters (Block | expression)
  ClassLiteral,  ///< Type
};

struct Node {
  Syntax kind = Syntax::Root;
  int line = 0;  ///< 0 in the built-in library
  int height = 0;
  std::string_view text;
  std::vector<Node> children;

  const Node& operator[](std::size_t index) const { return children.at(index); }
  const Node& back() const { return children.back(); }
  std::size_t size() const { return children.size(); }
  /// The first child of that kind, or null.
  const Node* find(Syntax wanted) const;
  std::vector<const Node*> all(Syntax wanted) const;
  /// The text of the first Name among the children.
  std::string_view name() const { return find(Syntax::Name)->text; }
  /// The method's name if this is a Call, else nothing.
  std::string_view callee() const { return kind == Syntax::Call ? children[size() - 2].text : ""; }
  bool has_modifier(std::string_view word) const;
  /// The annotations whose simple name this is.
  std::vector<const Node*> annotations(std::string_view simple_name) const;

  /// Whether `test` holds of this node or of any below it.
  template <typename Test>
  bool contains(const Test& test) const {
    bool found = test(*this);
    for (std::size_t i = 0; !found && i < children.size(); ++i) found = children[i].contains(test);
    return found;
  }
};

/// A parsed text. Its nodes point into it.
struct Tree {
  std::string text;
  Node root;
};

enum class Goal : std::uint8_t { File, Statements, Expression };

/// Throws Error at a syntax error. The text starts on `first_line` of `file`; with 0 its nodes have no lines.
std::unique_ptr<const Tree> parse(std::string text, Goal goal, const std::string& file, int first_line);

inline bool has_initial_value(const Node& declarator) {
  return declarator.size() > 1 && declarator.back().kind != Syntax::Dimension;
}

/// Whether the statement is `this(...);` or `super(...);`.
bool calls_constructor(const Node& statement);

/// What follows the last dot.
std::string_view simple_name(std::string_view dotted);
/// The text with each run of white space cut to one blank.
std::string one_line(std::string_view text);
/// The characters of a string, a text block or a character literal, in UTF-8.
std::string unquote(std::string_view literal);

}  // namespace fenceline::input::java
