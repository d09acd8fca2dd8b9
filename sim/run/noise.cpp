#include "sim/run/noise.h"

namespace fenceline::run {
namespace {

using hardware::CoreId;
using hardware::Cycle;
using ordering::Choice;

constexpr std::uint8_t kBoldAccesses = 24;
constexpr int kTimetablePercent = 75;
constexpr std::size_t kWarmLines = 64;

}  // namespace

void draw_copies(const hardware::Layout& layout, const coherence::Protocol& protocol, CoreId cores, Random& random,
                 const std::function<void(CoreId, isa::LocationId, coherence::State)>& place) {
  const coherence::Transition& read_miss = protocol.on(coherence::kInvalid, coherence::Trigger::Read);
  std::size_t lines = 0;
  for (isa::LocationId id = 0; id < layout.words.size(); ++id) {
    if (layout.words[id].slot != 0 || ++lines > kWarmLines) continue;
    const std::uint64_t kind = random.bits() % 4;
    const std::uint64_t holders = random.bits();
    if (kind == 1) place(static_cast<CoreId>(holders % static_cast<unsigned>(cores)), id, read_miss.next);
    for (CoreId core = 0; kind > 1 && core < cores; ++core) {
      if (kind == 2 || ((holders >> core) & 1) != 0) place(core, id, read_miss.next_shared);
    }
  }
}

Noise::Noise(const hardware::Config& config, std::uint64_t seed, Timetable& timetable)
    : config_(config), scale_(static_cast<Cycle>(config.noise.cycles)), random_(seed) {
  if (!timetable.applies() || !random_.percent(kTimetablePercent)) return;
  timetable.draw(random_);
  timetable_ = &timetable;
}

bool Noise::is_bold(CoreId core) const { return scale_ != 0 && accesses_[core] < kBoldAccesses; }

Cycle Noise::delay(CoreId core) {
  if (scale_ == 0) return 0;
  const std::uint64_t bits = random_.bits();
  const auto up_to = [bits](Cycle most) { return ((bits >> 32) * most) >> 32; };
  if (!is_bold(core)) return bits % 64 == 0 ? up_to(scale_) : 0;
  // Often nothing, and now and then as long as all that the other cores do.
  constexpr std::array<Cycle, 8> kTimesScale{0, 0, 0, 1, 2, 4, 8, 16};
  return up_to(scale_ * kTimesScale[bits % kTimesScale.size()]);
}

void Noise::warm(hardware::Machine& machine, const hardware::Job& job) {
  if (scale_ == 0) return;
  draw_copies(job.layout, config_.protocol, static_cast<CoreId>(job.program.threads.size()), random_,
              [&](CoreId core, isa::LocationId id, coherence::State state) {
                machine.preload(core, job.layout.words[id].line, state);
              });
}

Cycle Noise::start_delay(CoreId core) { return timetable_ != nullptr ? timetable_->start_of(core) : delay(core); }

std::optional<hardware::Pacer::Permit> Noise::permit(CoreId core, int /*rank*/, isa::Pc pc, Cycle now) {
  const bool is_timed = timetable_ != nullptr && is_bold(core);
  const Permit permit{.delay = is_timed ? std::max(timetable_->time_of(core, pc), now) - now : delay(core)};
  if (is_bold(core)) ++accesses_[core];
  return permit;
}

std::optional<Choice> Noise::choose(CoreId core, std::uint64_t /*id*/, isa::Pc pc,
                                    const isa::Instruction& instruction) {
  if (instruction.op == isa::Op::CompareAndSwap) return Choice::Open;
  if (instruction.op == isa::Op::StoreConditional) return one_in(is_bold(core) ? 4 : 256) ? Choice::No : Choice::Open;
  const bool goes_back = instruction.op == isa::Op::Branch && instruction.target <= pc;
  return goes_back != (is_bold(core) && one_in(2)) ? Choice::Yes : Choice::No;
}

Cycle Noise::queue_time(CoreId core) { return static_cast<Cycle>(config_.invalidate_queue.latency) + delay(core); }

}  // namespace fenceline::run
