#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "models/coherence/summary.h"
#include "models/hardware/layout.h"

namespace fenceline::report {

/// A run's statistics, with what it takes to name the places in them.
struct Statistics {
  coherence::Summary summary;
  int line_bytes = 0;
  /// The variables at a spot of a line, if they have names.
  std::function<std::string(coherence::Line, coherence::Spot)> name_of;
};

Statistics program_statistics(coherence::Summary summary, const isa::Program& program, const hardware::Layout& layout,
                              int line_bytes);

/// A counter or a ratio of counters, as a number in a file.
struct Figure {
  std::string_view name;
  std::string value;  ///< empty for a figure of time, of an untimed run
  bool is_ratio = false;
};
std::vector<Figure> figures_of(const coherence::Counters& counters, std::optional<std::uint64_t> cycles);

/// Each core's counters under its number, then the sum.
std::vector<std::pair<std::string, coherence::Counters>> columns_of(const coherence::Summary& summary);

/// `true`, `false`, or `true and false`.
std::string_view sharing_of(const coherence::ContendedLine& line);
std::string address_of(const Statistics& statistics, const coherence::ContendedLine& line);
/// The variables at a spot, or else its offset.
std::string name_of(const Statistics& statistics, const coherence::ContendedLine& line, coherence::Spot spot);

}  // namespace fenceline::report
