#pragma once

#include "sim/report/statistics.h"
#include "sim/report/table.h"

namespace fenceline::report {

/// The counters by core, then the most contended lines.
std::string statistics_text(const Statistics& statistics, int width);

/// The invalidations of a run, and its most contended line.
std::string sharing_text(const Statistics& statistics);

/// The counters of sharing, with a column for each run.
Table sharing_table(const std::vector<std::pair<std::string, coherence::Summary>>& runs);

/// `size`, `ways` and so on, in words.
std::string describe_caches(const coherence::Geometry& geometry);

}  // namespace fenceline::report
