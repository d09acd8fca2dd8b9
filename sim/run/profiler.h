#pragma once

#include <memory>

#include "models/coherence/summary.h"
#include "models/hardware/event.h"
#include "models/hardware/layout.h"

namespace fenceline::run {

/// The statistics of one run of a program: make it just before the run. The caches count in any case; for cycles and
/// forwarded loads it has to listen.
class Profiler : public hardware::Listener {
 public:
  Profiler(const isa::Program& program, const hardware::Config& config, const hardware::Layout& layout);
  ~Profiler() override;

  void on(const hardware::Event& event) override;
  coherence::Summary finish(hardware::Cycle cycles);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

/// Runs an address trace on the timed machine.
coherence::Summary run_timed(coherence::Trace& trace, const hardware::Config& config, std::uint64_t seed,
                             hardware::Listener* listener = nullptr);

}  // namespace fenceline::run
