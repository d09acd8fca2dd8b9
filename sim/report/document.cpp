#include "sim/report/document.h"

#include <sstream>

#include "sim/report/json_line.h"
#include "sim/report/wrapped_table.h"

namespace fenceline::report {
namespace {

Ink ink_of(const std::string& cell) { return cell == "yes" ? Ink::Green : cell == "no" ? Ink::Dim : Ink::Plain; }

WrappedTable laid_out(const Table& table) {
  WrappedTable wrapped{.indent = 2, .hang = 2};
  for (const auto& row : table) {
    WrappedTable::Row& cells = wrapped.rows.emplace_back();
    for (const std::string& text : row) {
      WrappedTable::Cell& cell = cells.emplace_back();
      std::istringstream lines(text);
      for (std::string line; std::getline(lines, line);) {
        cell.push_back({line, &row == &table.front() ? Ink::Bold : ink_of(line)});
      }
    }
  }
  return wrapped;
}

}  // namespace

std::size_t width_of(const Table& table) { return laid_out(table).width(); }

std::string text_of(const Document& document, TextStyle style) {
  std::string text;
  for (const Passage& passage : document) {
    if (!text.empty()) text += '\n';
    text += paragraph(passage.text, style, passage.leads ? Ink::Bold : Ink::Plain);
    if (!passage.table.empty()) text += (passage.text.empty() ? "" : "\n") + laid_out(passage.table).text(style);
  }
  return text;
}

OrderedJson passages_json(const Document& document) {
  OrderedJson passages = OrderedJson::array();
  for (const Passage& passage : document) {
    passages.push_back({{"text", passage.text}, {"rows", passage.table}, {"leads", passage.leads}});
  }
  return passages;
}

}  // namespace fenceline::report
