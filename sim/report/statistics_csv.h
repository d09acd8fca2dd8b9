#pragma once

#include "sim/report/statistics.h"

namespace fenceline::report {

std::string statistics_csv_heading();
/// A line for each core, and one for all.
std::string statistics_csv(const std::string& file, const std::string& machine, const coherence::Summary& summary);

}  // namespace fenceline::report
