#include "sim/report/wrapped_table.h"

#include <algorithm>
#include <numeric>

namespace fenceline::report {
namespace {

using Cell = WrappedTable::Cell;
using Row = WrappedTable::Row;
using Text = WrappedTable::Text;
using Widths = std::vector<std::size_t>;

constexpr std::size_t kGap = 2;
constexpr std::size_t kNarrowestColumn = 12;

Widths widths_of(const std::vector<Row>& rows) {
  Widths widths(rows.front().size());
  for (const Row& row : rows) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      for (const Text& text : row[column]) widths[column] = std::max(widths[column], columns_of(text.words));
    }
  }
  return widths;
}

std::size_t total(const Widths& widths) { return std::accumulate(widths.begin(), widths.end(), kGap * widths.size()); }

Widths fitted(Widths widths, std::size_t room) {
  for (std::size_t& each : widths) each = std::min(each, std::max(room, kNarrowestColumn));
  while (total(widths) > room) {
    std::size_t& widest = *std::ranges::max_element(widths);
    if (widest <= kNarrowestColumn) break;
    --widest;
  }
  return widths;
}

Cell wrapped(const Cell& cell, std::size_t width, std::size_t hang) {
  Cell lines;
  for (const Text& text : cell) {
    for (std::string& line : wrap(text.words, width, hang)) lines.push_back({std::move(line), text.ink});
  }
  return lines;
}

}  // namespace

std::size_t WrappedTable::width() const { return total(widths_of(rows)); }

std::string WrappedTable::text(TextStyle style) const {
  const Widths widths = fitted(widths_of(rows), static_cast<std::size_t>(style.width));
  std::string text;
  for (const Row& row : rows) {
    Row cells;
    std::size_t height = 1;
    for (std::size_t column = 0; column < row.size(); ++column) {
      height = std::max(height, cells.emplace_back(wrapped(row[column], widths[column], hang)).size());
    }
    for (std::size_t at = 0; at < height; ++at) {
      std::string line(indent, ' ');
      for (std::size_t column = 0; column < cells.size(); ++column) {
        const Text part = at < cells[column].size() ? cells[column][at] : Text{};
        line += paint(part.words, part.ink, style.colour);
        line.append(widths[column] + kGap - std::min(widths[column], columns_of(part.words)), ' ');
      }
      text.append(line, 0, line.find_last_not_of(' ') + 1) += '\n';
    }
  }
  return text;
}

}  // namespace fenceline::report
