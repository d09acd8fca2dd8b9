#include "sim/input/java/syntax.h"

#include <algorithm>
#include <boost/algorithm/string.hpp>
#include <boost/locale/encoding_utf.hpp>
#include <charconv>

namespace fenceline::input::java {
namespace {

/// A text block's lines, less the indentation that they share with the closing quotes.
std::string strip_indentation(std::string_view block) {
  std::vector<std::string> lines;
  boost::split(lines, block.substr(block.find('\n') + 1), [](char letter) { return letter == '\n'; });
  std::size_t indentation = lines.back().size();
  if (!boost::trim_copy(lines.back()).empty()) indentation = std::string::npos;
  for (const std::string& line : lines) indentation = std::min(indentation, line.find_first_not_of(" \t"));
  for (std::string& line : lines) boost::trim_right(line.erase(0, indentation));
  return boost::join(lines, "\n");
}

}  // namespace

const Node* Node::find(Syntax wanted) const {
  const auto found = std::find_if(children.begin(), children.end(), [&](const Node& it) { return it.kind == wanted; });
  return found == children.end() ? nullptr : &*found;
}

std::vector<const Node*> Node::all(Syntax wanted) const {
  std::vector<const Node*> found;
  for (const Node& child : children) {
    if (child.kind == wanted) found.push_back(&child);
  }
  return found;
}

bool Node::has_modifier(std::string_view word) const {
  const Node* modifiers = find(Syntax::Modifiers);
  return modifiers != nullptr && std::any_of(modifiers->children.begin(), modifiers->children.end(),
                                             [word](const Node& each) { return each.text == word; });
}

std::vector<const Node*> Node::annotations(std::string_view wanted) const {
  const Node* modifiers = find(Syntax::Modifiers);
  if (modifiers == nullptr) return {};
  std::vector<const Node*> found = modifiers->all(Syntax::Annotation);
  std::erase_if(found, [wanted](const Node* each) { return simple_name(each->name()) != wanted; });
  return found;
}

bool calls_constructor(const Node& statement) {
  if (statement.kind != Syntax::Evaluate || statement[0].size() != 2) return false;
  return statement[0].callee() == "this" || statement[0].callee() == "super";
}

std::string_view simple_name(std::string_view dotted) { return dotted.substr(dotted.rfind('.') + 1); }

std::string one_line(std::string_view text) {
  std::string line;
  for (const char letter : text) {
    const bool blank = static_cast<unsigned char>(letter) <= ' ';
    if (!blank) line += letter;
    if (blank && !line.empty() && line.back() != ' ') line += ' ';
  }
  if (line.ends_with(' ')) line.pop_back();
  return line;
}

std::string unquote(std::string_view literal) {
  using boost::locale::conv::utf_to_utf;
  const std::string raw = literal.starts_with(R"(""")") ? strip_indentation(literal.substr(3, literal.size() - 6))
                                                        : std::string(literal.substr(1, literal.size() - 2));
  // Escapes name UTF-16 units, two of which may make one character.
  std::u16string units;
  for (std::size_t at = 0; at < raw.size();) {
    const std::size_t escape = std::min(raw.find('\\', at), raw.size());
    units += utf_to_utf<char16_t>(raw.substr(at, escape - at));
    at = escape + 1;
    if (at >= raw.size()) break;
    const bool unicode = raw[at] == 'u';
    if (unicode) at = std::min(raw.find_first_not_of('u', at), raw.size());
    const std::size_t digits = unicode ? 4 : raw[at] <= '3' ? 3 : 2;
    unsigned code = 0;
    const char* end = std::from_chars(&raw[at], &raw[std::min(raw.size(), at + digits)], code, unicode ? 16 : 8).ptr;
    if (end != &raw[at]) {
      units += static_cast<char16_t>(code);
      at = static_cast<std::size_t>(end - raw.data());
      continue;
    }
    const std::size_t known = std::string_view("btnfrs").find(raw[at]);
    if (raw[at] != '\n') units += static_cast<char16_t>(known == std::string::npos ? raw[at] : "\b\t\n\f\r "[known]);
    ++at;
  }
  return utf_to_utf<char>(units);
}

}  // namespace fenceline::input::java
