#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <unordered_set>

#include "sim/input/error.h"
#include "sim/input/java/grammar.h"

namespace fenceline::input::java {

namespace grammar {

using Words = std::unordered_set<std::string_view>;

bool is_primitive(std::string_view word) {
  static const Words kWords{"void", "boolean", "byte", "char", "short", "int", "long", "float", "double"};
  return kWords.contains(word);
}

bool is_modifier(std::string_view word) {
  static const Words kWords{"public",    "protected", "private",  "static",  "final",  "abstract",    "volatile",
                            "transient", "native",    "strictfp", "default", "sealed", "synchronized"};
  return kWords.contains(word);
}

bool is_identifier(std::string_view word) {
  static const Words kWords{"assert", "break",   "case",       "catch",   "class",      "continue",  "do",   "else",
                            "enum",   "extends", "false",      "finally", "for",        "if",        "new",  "null",
                            "import", "package", "implements", "return",  "instanceof", "interface", "this", "super",
                            "switch", "throw",   "throws",     "true",    "try",        "while"};
  return !kWords.contains(word) && !is_primitive(word) && !is_modifier(word);
}

}  // namespace grammar

namespace {

namespace pegtl = tao::pegtl;

constexpr int kMaxHeight = 400;

int precedence(std::string_view sign) {
  constexpr std::array<std::string_view, 10> kLevels{
      " || ", " && ", " | ", " ^ ", " & ", " == != ", " < > <= >= instanceof ", " << >> >>> ", " + - ", " * / % "};
  const std::string padded = fmt::format(" {} ", sign);
  const auto has = [&](std::string_view level) { return level.find(padded) != std::string_view::npos; };
  return static_cast<int>(std::find_if(kLevels.begin(), kLevels.end(), has) - kLevels.begin());
}

/// Turns the rules that match into nodes.
class Builder {
 public:
  Builder(std::string_view text, const std::string& file, int first_line)
      : text_(text), file_(file), first_line_(first_line), skipped_(text.size() + 1), furthest_(text.data()) {
    for (const char& letter : text) {
      if (letter == '\n') line_ends_.push_back(&letter);
    }
  }

  std::vector<Node> nodes;  ///< finished, and waiting for a parent

  void skipped(const char* from, const char* to) {
    skipped_[offset(to)] = static_cast<std::uint32_t>(to - from);
    furthest_ = std::max(furthest_, to);
  }

  void enter(const char* at) {
    if (++depth_ > kMaxHeight) too_deep(at);
  }
  void leave() { --depth_; }

  /// Makes the nodes from `first` on the children of a new one.
  void finish(Syntax kind, std::size_t first, const char* begin, const char* end) {
    const bool optional =
        kind == Syntax::Assign || kind == Syntax::Conditional || kind == Syntax::Binary || kind == Syntax::Chain;
    if (optional && nodes.size() == first + 1) return;
    std::vector<Node> children(std::make_move_iterator(nodes.begin() + static_cast<std::ptrdiff_t>(first)),
                               std::make_move_iterator(nodes.end()));
    nodes.resize(first);
    end = std::max(begin, end - skipped_[offset(end)]);
    std::size_t next = 0;
    if (kind == Syntax::Chain) {
      nodes.push_back(chain(children, begin));
    } else if (kind == Syntax::Binary) {
      nodes.push_back(climb(children, next, 0));
      nodes.back().text = {begin, end};
    } else {
      nodes.push_back(make(kind, {begin, end}, std::move(children)));
    }
  }

  [[noreturn]] void refuse(std::string_view what, const char* at) const {
    throw Error(file_, line_of(at), fmt::format("{} is not supported", what));
  }

  [[noreturn]] void syntax_error() const {
    const std::string_view rest = text_.substr(offset(furthest_));
    const char* last = furthest_ - skipped_[offset(furthest_)];
    std::string_view before = text_.substr(0, offset(last));
    before = before.substr(before.rfind('\n') + 1);
    const std::string next = one_line(rest.substr(0, rest.find('\n')));
    if (rest.starts_with('#')) throw Error(file_, line_of(furthest_), "a comment in Java starts with //, not #");
    if (!before.empty() && (rest.empty() || line_of(last) != line_of(furthest_))) {
      throw Error(file_, line_of(last),
                  fmt::format("syntax error after `{}`{}: is a `;`, `)` or `}}` missing?", excerpt(one_line(before)),
                              next.empty() ? "" : fmt::format(" and before `{}`", excerpt(next))));
    }
    throw Error(file_, line_of(furthest_), next.empty() ? "no Java here" : "syntax error at `" + excerpt(next) + "`");
  }

 private:
  static std::string excerpt(std::string text) {
    std::size_t length = 60;
    if (text.size() <= length) return text;
    while (length > 0 && (text[length] & 0xc0) == 0x80) --length;  // not within a UTF-8 character
    return text.substr(0, length) + "...";
  }

  std::size_t offset(const char* at) const { return static_cast<std::size_t>(at - text_.data()); }

  int line_of(const char* at) const {
    const auto before = std::lower_bound(line_ends_.begin(), line_ends_.end(), at) - line_ends_.begin();
    return first_line_ == 0 ? 0 : first_line_ + static_cast<int>(before);
  }

  [[noreturn]] void too_deep(const char* at) const {
    throw Error(file_, line_of(at), fmt::format("nested deeper than the limit of {} levels of syntax", kMaxHeight));
  }

  Node make(Syntax kind, std::string_view text, std::vector<Node> children) const {
    Node node{kind, line_of(text.data()), 0, text, std::move(children)};
    for (const Node& child : node.children) node.height = std::max(node.height, child.height + 1);
    if (node.height > kMaxHeight) too_deep(text.data());
    return node;
  }

  /// `a.b[c]` arrives as `a`, `.b`, `[c]`: each suffix takes all before it as its first child.
  Node chain(std::vector<Node>& parts, const char* begin) const {
    Node left = std::move(parts.front());
    for (std::size_t i = 1; i < parts.size(); ++i) {
      std::erase_if(parts[i].children, [](const Node& each) { return each.kind == Syntax::Type; });
      parts[i].children.insert(parts[i].children.begin(), std::move(left));
      left = make(parts[i].kind, {begin, parts[i].text.end()}, std::move(parts[i].children));
    }
    return left;
  }

  /// Precedence climbing over operands and operators in turn.
  Node climb(std::vector<Node>& parts, std::size_t& next, int least) const {
    Node left = std::move(parts[next++]);
    while (next < parts.size() && precedence(parts[next].text) >= least) {
      std::vector<Node> children;
      children.push_back(std::move(left));
      children.push_back(std::move(parts[next++]));
      children.push_back(climb(parts, next, precedence(children[1].text) + 1));
      const std::string_view text(children[0].text.begin(), children[2].text.end());
      left = make(Syntax::Binary, text, std::move(children));
    }
    return left;
  }

  std::string_view text_;
  const std::string& file_;
  int first_line_;
  std::vector<const char*> line_ends_;
  std::vector<std::uint32_t> skipped_;  ///< by offset: how much white space and comment ends there
  const char* furthest_;
  int depth_ = 0;
};

template <typename Rule>
struct Build : pegtl::normal<Rule> {
  template <pegtl::apply_mode Apply, pegtl::rewind_mode, template <typename...> class Action,
            template <typename...> class Control, typename Input>
  static bool match(Input& in, Builder& builder) {
    constexpr bool kMakes = requires { Rule::kKind; };
    const char* begin = in.current();
    const std::size_t first = builder.nodes.size();
    if constexpr (std::is_same_v<Rule, grammar::Skip>) {
      pegtl::parse<Rule>(in);
      builder.skipped(begin, in.current());
      return true;
    } else {
      if constexpr (kMakes) builder.enter(begin);
      // One mode for every rule, so that each is compiled once.
      const bool matched =
          pegtl::match<Rule, pegtl::apply_mode::action, pegtl::rewind_mode::required, Action, Control>(in, builder);
      if constexpr (kMakes) builder.leave();
      if constexpr (requires { Rule::kRefused; }) {
        if (matched) builder.refuse(Rule::kRefused, begin);
      }
      if (!matched || Apply == pegtl::apply_mode::nothing) {
        builder.nodes.resize(first);
      } else if constexpr (kMakes) {
        builder.finish(Rule::kKind, first, begin, in.current());
      }
      return matched;
    }
  }
};

template <typename Rule>
bool matches(std::string_view text, Builder& builder) {
  pegtl::memory_input<pegtl::tracking_mode::lazy> in(text, "");
  return pegtl::parse<Rule, pegtl::nothing, Build>(in, builder);
}

}  // namespace

std::unique_ptr<const Tree> parse(std::string text, Goal goal, const std::string& file, int first_line) {
  auto tree = std::make_unique<Tree>(Tree{std::move(text), {}});
  Builder builder(tree->text, file, first_line);
  const bool matched = goal == Goal::File ? matches<grammar::File>(tree->text, builder)
                       : goal == Goal::Statements
                           ? matches<grammar::Whole<pegtl::star<grammar::Statement>>>(tree->text, builder)
                           : matches<grammar::Whole<grammar::Expression>>(tree->text, builder);
  if (!matched) builder.syntax_error();
  tree->root = std::move(builder.nodes.front());
  return tree;
}

}  // namespace fenceline::input::java
