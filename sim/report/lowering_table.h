#pragma once

#include <string>
#include <vector>

#include "models/jmm/lower.h"
#include "models/ordering/rules.h"
#include "sim/report/terminal.h"

namespace fenceline::report {

/// A program as one machine gets it.
struct Lowered {
  std::string machine;
  ordering::Rules rules;
  std::vector<std::vector<jmm::Row>> threads;
};

/// Source, barriers and each machine's instructions side by side, with the reason for each barrier that vanished.
std::string lowering_table(const jmm::Program& program, const std::vector<Lowered>& machines, TextStyle style);

std::string lowering_json(const std::string& file, const jmm::Program& program, const Lowered& lowered);

}  // namespace fenceline::report
