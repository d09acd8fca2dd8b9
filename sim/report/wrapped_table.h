#pragma once

#include <string>
#include <vector>

#include "sim/report/terminal.h"

namespace fenceline::report {

/// A table for a terminal, whose cells may have several lines and are wrapped to fit.
struct WrappedTable {
  struct Text {
    std::string words;
    Ink ink = Ink::Plain;
  };
  using Cell = std::vector<Text>;  ///< each starts a line
  using Row = std::vector<Cell>;

  std::vector<Row> rows;
  std::size_t indent = 0;
  std::size_t hang = 0;  ///< of a wrapped text's further lines

  /// The columns that it takes when no cell is wrapped.
  std::size_t width() const;
  /// The widest columns are narrowed until it fits.
  std::string text(TextStyle style) const;
};

}  // namespace fenceline::report
