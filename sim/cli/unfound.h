#pragma once

#include <optional>
#include <vector>

#include "sim/cli/exploration.h"

namespace fenceline::cli {

/// The outcomes that further compilations might still add to a search.
class Unfound {
 public:
  /// Costs a search of its own, once for each source.
  Unfound(const input::Source& source, const input::Machine& machine, const ExploreOptions& options);

  /// Whether it is certain that there are none. `found` may only grow from call to call.
  bool is_none(const Exploration& found);

 private:
  const input::Source& source_;
  const ExploreOptions& options_;
  std::optional<std::vector<isa::Outcome>> left_;
};

}  // namespace fenceline::cli
