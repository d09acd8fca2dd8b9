#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "models/coherence/summary.h"
#include "models/hardware/layout.h"
#include "sim/report/table.h"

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

/// The counters by core, then the most contended lines.
std::string statistics_text(const Statistics& statistics, int width);

/// The invalidations of a run, and its most contended line.
std::string sharing_text(const Statistics& statistics);

/// The counters of sharing, with a column for each run.
Table sharing_table(const std::vector<std::pair<std::string, coherence::Summary>>& runs);

/// `size`, `ways` and so on, in words.
std::string describe_caches(const coherence::Geometry& geometry);

std::string statistics_csv_heading();
/// A line for each core, and one for all.
std::string statistics_csv(const std::string& file, const std::string& machine, const coherence::Summary& summary);

/// The line for a run of an address trace.
std::string trace_json(const std::string& file, const std::string& machine, const std::string& protocol,
                       const Statistics& statistics);

}  // namespace fenceline::report
