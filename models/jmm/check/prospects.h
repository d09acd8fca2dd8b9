#pragma once

#include <array>
#include <vector>

#include "models/isa/flow.h"
#include "models/jmm/actions.h"

namespace fenceline::jmm::check {

enum class Use : std::uint8_t { Read, Write };

/// What one thread may still access. It sharpens isa::Flow, whose sets hold every location once an array is long.
class Prospects {
 public:
  Prospects(const Actions& actions, int thread);

  const isa::Flow& flow() const { return flow_; }
  bool may(Use use, isa::LocationId location, isa::Pc from) const {
    const isa::Flow::Future& future = flow_.future(from);
    return ((use == Use::Read ? future.reads : future.writes) & isa::location_bit(location)) != 0 &&
           earliest_[from] < past_last_[location][static_cast<std::size_t>(use)];
  }

 private:
  isa::Flow flow_;
  std::vector<isa::Pc> earliest_;                  ///< by pc: no path from there leads further back
  std::vector<std::array<isa::Pc, 2>> past_last_;  ///< by location and use: the pc after the last such access
};

}  // namespace fenceline::jmm::check
