#pragma once

#include <string>
#include <vector>

#include "sim/cli/page_outcomes.h"

namespace fenceline::cli {

/// The page of `view` for programs on machines. Adds to `limits` a sentence on whatever was cut short.
report::Page page_of(const std::vector<Subject>& subjects, const Arguments& arguments,
                     std::vector<std::string>& limits);

}  // namespace fenceline::cli
