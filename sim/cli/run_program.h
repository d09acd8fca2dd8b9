#pragma once

#include <string>

#include "sim/cli/options.h"
#include "sim/cli/workers.h"

namespace fenceline::cli {

/// `run` on a scenario, a litmus test or a Java program, once (run_once.cpp) or under many seeds (run_many.cpp).
Reply run_once(const std::string& file, const input::Source& source, const input::Machine& machine,
               const Arguments& arguments);
Reply run_many(const std::string& file, const input::Source& source, const input::Machine& machine,
               const Arguments& arguments, int jobs);

}  // namespace fenceline::cli
