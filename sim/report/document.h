#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

#include "sim/report/table.h"
#include "sim/report/terminal.h"

namespace fenceline::report {

/// A paragraph and, under it, perhaps a table: the form in which both the terminal and the page get an explanation.
struct Passage {
  std::string text;
  Table table;
  bool leads = false;  ///< it gives a verdict
};

using Document = std::vector<Passage>;

/// The columns that a table takes when no cell is wrapped.
std::size_t width_of(const Table& table);

std::string text_of(const Document& document, TextStyle style);
/// As sim/viewer/panel_passages.js draws it.
nlohmann::ordered_json passages_json(const Document& document);

}  // namespace fenceline::report
