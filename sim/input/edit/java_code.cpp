#include "sim/input/edit/java_code.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <optional>

#include "sim/input/yaml.h"

namespace fenceline::input {
namespace {

using java::Node;
using java::Syntax;

bool is_blank(char letter) { return static_cast<unsigned char>(letter) <= ' '; }

/// Where each character of a YAML scalar stands, if the scalar is written from `at` on in any of YAML's styles.
std::optional<std::vector<std::size_t>> spelt_at(std::string_view file, std::size_t at, std::string_view scalar) {
  std::vector<std::size_t> offsets;
  for (const char letter : scalar) {
    while (!is_blank(letter) && at < file.size() && file[at] != letter) {
      const std::string_view next = file.substr(at, 2);
      if (!is_blank(file[at]) && file[at] != '\\' && file[at] != '\'') return std::nullopt;
      at += next == "\\n" || next == "\\t" || next == "\\r" ? 2 : 1;
    }
    if (at == file.size() && !is_blank(letter)) return std::nullopt;
    offsets.push_back(is_blank(letter) ? at : at++);
  }
  return offsets;
}

std::size_t start_of_line(const std::string& text, int line) {
  std::size_t at = 0;
  while (--line > 0 && at < text.size()) at = std::min(text.find('\n', at), text.size()) + 1;
  return at;
}

/// What precedes an offset on its line, if that is only blanks.
std::optional<std::string> indentation_at(const std::string& text, std::size_t offset) {
  const std::size_t start = offset == 0 ? 0 : text.find_last_not_of(" \t", offset - 1) + 1;
  return start == 0 || text[start - 1] == '\n' ? std::optional(text.substr(start, offset - start)) : std::nullopt;
}

bool is_body_of(const Node& parent, std::size_t position) {
  switch (parent.kind) {
    case Syntax::If: return position > 0;
    case Syntax::Do: return position == 0;
    case Syntax::While:
    case Syntax::For:
    case Syntax::ForEach: return position + 1 == parent.size();
    default: return false;
  }
}

bool has_braces(const Node& node) { return node.kind == Syntax::Block && node.text.starts_with('{'); }

void collect_gaps(const JavaCode& code, const Node& node, const std::string& outer, std::vector<Gap>& gaps) {
  const std::string owner = node.kind == Syntax::Method ? std::string(node.name()) : outer;
  const bool holds_statements = has_braces(node) || (node.kind == Syntax::Root && !code.thread.empty()) ||
                                (node.kind == Syntax::Case && node[1].text == ":");
  for (std::size_t position = node.kind == Syntax::Case ? 2 : 0; position < node.size(); ++position) {
    const Node& child = node[position];
    // Java lets nothing precede `this(...)` or `super(...)`.
    if (holds_statements && !java::calls_constructor(child)) gaps.push_back({Gap::Kind::Before, &code, &child, owner});
    if (is_body_of(node, position) && !has_braces(child)) gaps.push_back({Gap::Kind::Within, &code, &child, owner});
    collect_gaps(code, child, owner, gaps);
  }
  if (has_braces(node)) gaps.push_back({Gap::Kind::AtEndOf, &code, &node, owner});
}

std::string excerpt(const Node& statement) {
  const std::string line = java::one_line(statement.text.substr(0, statement.text.find_first_of("{\n")));
  return line.empty() ? "{" : line;
}

Edit at_end_of(const std::string& text, const Gap& gap, const std::vector<std::string>& statements) {
  const Node& block = *gap.node;
  const std::size_t brace = gap.code->end_of(block.text) - 1;
  const auto outer = indentation_at(text, brace);
  if (!outer) return {brace, 0, fmt::format("{}{} ", is_blank(text[brace - 1]) ? "" : " ", fmt::join(statements, " "))};
  const std::string deeper = *outer + (outer->ends_with('\t') ? "\t" : gap.code->thread.empty() ? "    " : "  ");
  const std::string inner =
      block.size() == 0 ? deeper : indentation_at(text, gap.code->start_of(block[0].text)).value_or(deeper);
  return {brace - outer->size(), 0, fmt::format("{}{}\n", inner, fmt::join(statements, '\n' + inner))};
}

}  // namespace

JavaCode code_of_file(const Text& text) {
  JavaCode code{"", java::parse(text.contents, java::Goal::File, text.file, 1)};
  code.offsets.resize(text.contents.size() + 1);
  std::iota(code.offsets.begin(), code.offsets.end(), std::size_t{0});
  return code;
}

std::vector<JavaCode> code_of_scenario(const Text& text) {
  std::vector<JavaCode> all;
  const Yaml threads = Yaml::parse(text).at("threads");
  std::vector<bool> taken(text.contents.size() + 1);
  for (const auto& [key, spec] : threads.entries()) {
    const Yaml body = spec.is_map() ? spec.at("code") : spec;
    if (body.is_null()) continue;
    auto tree = java::parse(body.text(), java::Goal::Statements, text.file, body.text_line());
    if (tree->root.size() == 0) continue;
    // The scalar starts on its own line, or after blank ones, and behind any other thread on that line.
    const char first = tree->text[tree->text.find_first_not_of(" \t\n")];
    const std::size_t line = text.contents.find_first_not_of(" \t\n", start_of_line(text.contents, body.text_line()));
    for (std::size_t at = line; at < text.contents.size() && text.contents[at] != '\n'; ++at) {
      auto offsets = text.contents[at] == first && !taken[at] ? spelt_at(text.contents, at, tree->text) : std::nullopt;
      if (!offsets) continue;
      std::fill(taken.begin() + static_cast<std::ptrdiff_t>(at),
                taken.begin() + static_cast<std::ptrdiff_t>(offsets->back()), true);
      all.push_back({key.text(), std::move(tree), std::move(*offsets)});
      break;
    }
  }
  return all;
}

std::vector<Gap> gaps_of(const JavaCode& code) {
  std::vector<Gap> gaps;
  collect_gaps(code, code.tree->root, code.thread.empty() ? "initializer" : code.thread, gaps);
  return gaps;
}

Change insertion(const std::string& text, const Gap& gap, const std::vector<std::string>& statements) {
  const std::string in_line = fmt::to_string(fmt::join(statements, " "));
  const std::size_t start = gap.code->start_of(gap.node->text);
  const std::size_t end = gap.code->end_of(gap.node->text);
  const auto change = [&](std::size_t at, const std::string& where, std::vector<Edit> edits) {
    return Change{line_at(text, at), fmt::format("{}: add `{}` {}", gap.owner, in_line, where), std::move(edits)};
  };
  if (gap.kind == Gap::Kind::AtEndOf) {
    return change(end - 1, "at the end of the block", {at_end_of(text, gap, statements)});
  }
  if (gap.kind == Gap::Kind::Within && gap.node->text == ";") {
    return change(start, "as the empty body", {{start, 1, fmt::format(" {{ {} }}", in_line)}});
  }
  const std::string where = fmt::format("before `{}`", excerpt(*gap.node));
  if (gap.kind == Gap::Kind::Within) return change(start, where, {{start, 0, "{ " + in_line + ' '}, {end, 0, " }"}});
  const auto indentation = indentation_at(text, start);
  const std::string between = indentation ? '\n' + *indentation : " ";
  return change(start, where, {{start, 0, fmt::format("{}{}", fmt::join(statements, between), between)}});
}

}  // namespace fenceline::input
