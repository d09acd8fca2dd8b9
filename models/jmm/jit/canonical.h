#pragma once

#include "models/jmm/program.h"

namespace fenceline::jmm::jit {

/// A form that versions of a thread share if they differ only in what a machine cannot tell: the order of neighbouring
/// plain accesses that it may perform either way round, and the numbers of registers from `first_spare` on.
/// `unordered` holds the pairs that the machine does not keep in order by itself.
Thread canonical_form(Thread thread, isa::Pairs unordered, Register first_spare);

}  // namespace fenceline::jmm::jit
