#include "sim/run/replay.h"

#include <bit>

#include "sim/run/sampler.h"

namespace fenceline::run {
namespace {

using hardware::CoreId;
using hardware::Cycle;
using ordering::Witness;

/// Lets one step of a witness through at a time, each once the machine has gone quiet after the one before.
class Player : public hardware::Pacer {
 public:
  Player(const Witness& witness, const hardware::Job& job) : witness_(witness), job_(job) {}

  Result play(hardware::Listener* listener) {
    machine_.load(job_);
    machine_.start(*this, listener, 0);
    preload(machine_, job_);
    bool follows = comes_to_rest();
    // Of the three rounds of a cycle the last is there for its guesses, which the cores look ahead to.
    const std::size_t steps = witness_.steps.size() - witness_.cycle;
    std::vector<std::uint32_t> after_one_round;
    for (std::size_t index = 0; follows && index < steps; ++index) {
      if (index + witness_.cycle == steps) {
        after_one_round = snapshot(machine_, job_.program);
        working_ = 0;
      }
      follows = take(witness_.steps[index]);
    }
    if (follows && witness_.cycle > 0 && snapshot(machine_, job_.program) == after_one_round) {
      return {outcome_on(machine_, job_.program, working_), machine_.now()};
    }
    Result result = result_on(machine_, job_.program);
    if (!follows) result.outcome.reset();
    return result;
  }

  Cycle start_delay(CoreId /*core*/) override { return 0; }

  std::optional<Permit> permit(CoreId core, int rank, isa::Pc /*pc*/, Cycle /*now*/) override {
    if (!is_open_ || core != step_->thread || rank != step_->access) return std::nullopt;
    is_open_ = false;
    return Permit{.may_read_stale = step_->stale, .keeps_stale = step_->keeps_stale};
  }

  std::optional<ordering::Choice> choose(CoreId core, std::uint64_t id, isa::Pc /*pc*/,
                                         const isa::Instruction& /*instruction*/) override {
    const auto& guesses = witness_.guesses[core];
    const auto guess = guesses.find(id);
    return guess == guesses.end() ? std::nullopt : std::optional(guess->second);
  }

  Cycle queue_time(CoreId core) override { return ((step_->holders >> core) & 1) != 0 ? hardware::kNever : 0; }
  bool is_witness() const override { return true; }

 private:
  bool comes_to_rest() { return machine_.run(machine_.now() + kDefaultCycleLimit); }

  bool take(const Witness::Step& step) {
    const ordering::Window& window = machine_.window(step.thread);
    ordering::Mask pending = window.pending();
    for (int rank = 0; rank < step.access; ++rank) pending &= pending - 1;
    if (pending == 0) return false;
    const ordering::Entry& entry = window.entries()[std::countr_zero(pending)];
    if (entry.location == isa::kNoLocation) return false;
    if (!job_.program.threads[step.thread].code[entry.pc].blocks) working_ |= std::uint64_t{1} << step.thread;
    for (std::uint64_t holders = step.holders; holders != 0; holders &= holders - 1) {
      share(job_.layout.words[entry.location].line, std::countr_zero(holders), step.thread);
    }
    step_ = &step;
    is_open_ = true;
    machine_.wake(step.thread);
    return comes_to_rest() && !is_open_;
  }

  /// Only a Shared copy can go stale, and it is Shared only if the writer has one too.
  void share(coherence::Line line, CoreId holder, CoreId writer) {
    const coherence::Protocol& protocol = job_.config.protocol;
    const auto prefetch = [&](CoreId core) {
      if (machine_.state_of(core, line) != coherence::kInvalid) return;
      machine_.prefetch(core, line);
      comes_to_rest();
    };
    if (protocol.is_shared(machine_.state_of(holder, line))) return;
    prefetch(writer);
    if (!protocol.is_shared(machine_.state_of(holder, line))) machine_.evict(holder, line);
    prefetch(holder);
  }

  const Witness& witness_;
  const hardware::Job& job_;
  hardware::Machine& machine_ = hardware::Machine::instance();
  const Witness::Step* step_ = nullptr;
  bool is_open_ = false;
  std::uint64_t working_ = 0;
};

}  // namespace

Replayer::Replayer(const isa::Program& program, const hardware::Config& config, const ordering::Model& model)
    : program_(program),
      config_(config),
      model_(model),
      packed_(hardware::Layout::of(program, config.cache.geometry.line, false)),
      padded_(hardware::Layout::of(program, config.cache.geometry.line, true)) {}

Result Replayer::play(const Witness& witness, hardware::Listener* listener) {
  const hardware::Job job{program_, config_, layout(), is_grown_ ? model_ : model_of(config_)};
  return Player(witness, job).play(listener);
}

bool Replayer::fit(const Witness& witness, const isa::Outcome& expected) {
  for (const bool pad : {false, true}) {
    for (const bool grow : {false, true}) {
      if (pad && !padded_.padded) return false;
      is_padded_ = pad;
      is_grown_ = grow;
      const Result result = play(witness);
      if (result.outcome && result.outcome->same_as(expected)) return true;
    }
  }
  return false;
}

}  // namespace fenceline::run
