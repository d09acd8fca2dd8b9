#pragma once

#include <array>
#include <cstdint>
#include <functional>

#include "models/hardware/machine.h"
#include "models/hardware/pacer.h"
#include "sim/run/timetable.h"

namespace fenceline::run {

/// Draws the copies that an earlier part of a program or a prefetcher might have left, and gives each to `place`.
void draw_copies(const hardware::Layout& layout, const coherence::Protocol& protocol, hardware::CoreId cores,
                 Random& random, const std::function<void(hardware::CoreId, isa::LocationId, coherence::State)>& place);

/// Seeded timing noise. Each core's first accesses are delayed boldly, so that a short test meets every order of them;
/// later ones seldom and little, so that a long run's cycle count means something.
class Noise : public hardware::Pacer {
 public:
  /// Where the timetable applies, most seeds draw the first delays from that instead.
  Noise(const hardware::Config& config, std::uint64_t seed, Timetable& timetable);

  /// Leaves drawn copies in the caches.
  void warm(hardware::Machine& machine, const hardware::Job& job);

  hardware::Cycle start_delay(hardware::CoreId core) override;
  std::optional<Permit> permit(hardware::CoreId core, int rank, isa::Pc pc, hardware::Cycle now) override;
  std::optional<ordering::Choice> choose(hardware::CoreId core, std::uint64_t id, isa::Pc pc,
                                         const isa::Instruction& instruction) override;
  hardware::Cycle queue_time(hardware::CoreId core) override;
  bool is_witness() const override { return false; }

 private:
  bool one_in(std::uint64_t count) { return scale_ != 0 && random_.below(count) == 0; }
  bool is_bold(hardware::CoreId core) const;
  hardware::Cycle delay(hardware::CoreId core);

  const hardware::Config& config_;
  hardware::Cycle scale_;
  Random random_;
  const Timetable* timetable_ = nullptr;
  std::array<std::uint8_t, isa::kMaxThreads> accesses_{};  ///< counted while they are bold
};

}  // namespace fenceline::run
