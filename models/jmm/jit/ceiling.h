#pragma once

#include <optional>
#include <vector>

#include "models/jmm/program.h"

namespace fenceline::jmm::jit {

/// Outcomes among which are all those of every compilation, on any machine that keeps Java's promises: the ones that
/// happens-before allows. The JMM's own would not do, as it forbids some of the rewrites. Nothing if that search is too
/// large, or the program is beyond it.
std::optional<std::vector<isa::Outcome>> ceiling_of(Program program);

}  // namespace fenceline::jmm::jit
