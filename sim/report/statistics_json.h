#pragma once

#include "sim/report/json_line.h"
#include "sim/report/statistics.h"

namespace fenceline::report {

/// Adds `cores`, `total` and `contended_lines`.
void add_statistics(OrderedJson& json, const Statistics& statistics);

/// The line for a run of an address trace.
std::string trace_json(const std::string& file, const std::string& machine, const std::string& protocol,
                       const Statistics& statistics);

}  // namespace fenceline::report
