#pragma once

#include <string>

#include "sim/cli/exploration.h"

// Why a machine does not reach the goal of a search, in words.
namespace fenceline::cli {

/// The rules and sizes without which it would, or that none is to blame.
std::string why_impossible(const input::Source& source, const input::Machine& machine, const ExploreOptions& options);

/// Says so if the compiler's rewrites, which the search left out, would; else empty.
std::string what_the_compiler_adds(const input::Source& source, const input::Machine& machine, ExploreOptions options);

/// Names the sizes that the user set if they are all that stands in the way; else empty.
std::string sizes_to_blame(const input::Source& source, const input::Machine& machine, const ExploreOptions& options);

}  // namespace fenceline::cli
