#include "sim/cli/playback.h"

#include <fmt/core.h>

#include "models/jmm/program.h"
#include "sim/cli/claims.h"
#include "sim/cli/compiler.h"
#include "sim/cli/trials.h"
#include "sim/run/replay.h"
#include "sim/run/sampler.h"

namespace fenceline::cli {
namespace {

constexpr std::uint64_t kFirstSeed = 1;
// The look for a telling seed must not be felt.
constexpr std::uint64_t kFewestSeeds = 400;
constexpr std::uint64_t kMostEvents = 150'000;
constexpr std::uint64_t kMostSeeds = 1000;

report::RunHeader header_of(const input::Source& source, const input::Machine& machine,
                            std::shared_ptr<const isa::Program> program, const hardware::Layout& layout) {
  report::RunHeader header{source.name,           source.description, source.text.file,
                           source.text.contents,  machine.name,       machine.config,
                           machine.target.fences, std::move(program), layout};
  if (source.java() != nullptr) header.objects = source.java()->objects;
  return header;
}

/// Of the first few seeds whose run is wanted, that of the plainest.
std::optional<std::uint64_t> seed_for(const isa::Program& program, const input::Machine& machine,
                                      const std::function<bool(const isa::Outcome&)>& is_wanted) {
  std::optional<Trial> best;
  try_seeds(program, machine.config, kMostEvents, [&](const isa::Outcome& outcome, const Trial& trial) {
    if ((!best || trial < *best) && is_wanted(outcome)) best = trial;
    return trial.seed < (best ? kFewestSeeds : kMostSeeds);
  });
  return best ? std::optional(best->seed) : std::nullopt;
}

void note_rewrites(Playback& playback, const std::shared_ptr<const report::Compiled>& compiled) {
  playback.compiled = compiled;
  if (!compiled) return;
  for (const report::Compiled::Thread& thread : compiled->threads) {
    for (const auto& [name, what] : thread.rewrites) {
      playback.header.remarks.push_back(fmt::format("The compiler rewrote {} ({}): {}.", thread.name, name, what));
    }
  }
}

std::optional<input::Condition> worth_showing(const input::Source& source) {
  using Kind = report::Verdict::Kind;
  if (source.show) return source.show;
  for (const Claim& each : claims_of(source)) {
    if (each.kind == Kind::Exists || each.kind == Kind::NotExists) return each.examples();
  }
  return std::nullopt;
}

std::uint64_t telling_seed(const input::Source& source, const input::Machine& machine, const isa::Program& program,
                           std::vector<std::string>& notes) {
  if (const std::optional<input::Condition> shown = worth_showing(source)) {
    const auto is_shown = [&](const isa::Outcome& outcome) { return source.counts(outcome) && shown->holds(outcome); };
    if (const auto seed = seed_for(program, machine, is_shown)) {
      notes.push_back(
          fmt::format("This seed was picked to show {}. --runs 1000 shows how often each outcome comes.", shown->text));
      return *seed;
    }
    notes.push_back(fmt::format("Not seen under the seeds tried: {}. `fenceline explore` tells whether it can happen.",
                                shown->text));
  }
  const auto counts = [&](const isa::Outcome& outcome) { return source.counts(outcome); };
  return seed_for(program, machine, counts).value_or(kFirstSeed);
}

}  // namespace

Option seed_option() { return {"seed", 0, "N", "The seed of the timing noise; with --runs, the first."}; }

Option max_cycles_option() { return {"max-cycles", 0, "N", "Stop a run after this many cycles. Default: 200000000."}; }

hardware::Cycle cycle_limit(const Arguments& arguments) {
  return arguments.number("max-cycles", 1, std::uint64_t{1} << 50).value_or(run::kDefaultCycleLimit);
}

Option from_option() { return {"from", 0, "CYCLE", "Show and save the run from this cycle."}; }

Option to_option() { return {"to", 0, "CYCLE", "Show and save the run up to this cycle."}; }

report::CycleWindow window_of(const Arguments& arguments) {
  report::CycleWindow window;
  window.from = arguments.number("from").value_or(window.from);
  window.to = arguments.number("to", window.from).value_or(window.to);
  return window;
}

Playback playback_of_seed(const input::Source& source, const input::Machine& machine,
                          const std::shared_ptr<const isa::Program>& program, std::uint64_t seed,
                          hardware::Cycle limit) {
  const auto sampler = std::make_shared<run::Sampler>(*program, machine.config, limit);
  Playback playback{header_of(source, machine, program, sampler->layout())};
  playback.header.seed = seed;
  playback.play = [program, sampler, seed](hardware::Listener* listener) { return sampler->run(seed, listener); };
  return playback;
}

Playback seeded_playback(const input::Source& source, const input::Machine& machine, const Arguments& arguments) {
  const std::vector<SeededCode> codes = seeded_code(source, machine, arguments);
  std::vector<std::string> notes;
  const std::uint64_t seed = arguments.has("seed") || codes.size() > 1
                                 ? arguments.number("seed").value_or(kFirstSeed)
                                 : telling_seed(source, machine, *codes.front().program, notes);
  const SeededCode& code = codes[seed % codes.size()];
  Playback playback = playback_of_seed(source, machine, code.program, seed, cycle_limit(arguments));
  note_rewrites(playback, code.compiled);
  playback.notes = std::move(notes);
  return playback;
}

Playback steered_playback(const input::Source& source, const input::Machine& machine, const Reached& reached) {
  const auto replayer = std::make_shared<run::Replayer>(*reached.program, machine.config, machine.model);
  if (!replayer->fit(reached.witness, reached.outcome)) {
    throw std::logic_error(fmt::format("{}: '{}' did not replay; this is a fault in fenceline", source.text.file,
                                       report::printable(reached.id)));
  }
  Playback playback{header_of(source, machine, reached.program, replayer->layout())};
  playback.play = [replayer, reached](hardware::Listener* listener) {
    return replayer->play(reached.witness, listener);
  };
  if (replayer->is_grown()) {
    playback.notes.emplace_back("The window and buffers were grown for this run: the architecture sets no sizes.");
  }
  if (replayer->is_padded()) {
    playback.notes.emplace_back(
        "Neighbouring variables were padded apart for this run: it needs them on separate lines.");
  }
  playback.header.remarks = playback.notes;
  note_rewrites(playback, reached.compiled);
  return playback;
}

std::string why_stopped(const run::Result& result) {
  return fmt::format(fmt::runtime(result.is_going_nowhere ? "stopped at cycle {}, as it only repeats itself"
                                                          : "stopped at the limit of {} cycles (--max-cycles)"),
                     result.cycles);
}

std::vector<std::string> what_cores_wait_for(const run::Result& result, const isa::Program& program) {
  std::vector<std::string> lines;
  for (const run::Waiting& core : result.waiting) {
    const isa::Thread& thread = program.threads[core.core];
    const auto describe = [&thread](isa::Pc pc) {
      const isa::Origin& origin = thread.origins.at(pc);
      return fmt::format("`{}` (line {})", origin.source.empty() ? origin.spelling : origin.source, origin.line);
    };
    std::string state = core.has_ended ? "has ended" : (core.is_access ? "waits for " : "is at ") + describe(core.pc);
    if (core.is_in_loop) state += ", in a loop";
    if (core.rule)
      state += fmt::format("; {} is held by the rule \"{}\"", describe(core.held), ordering::text_of(*core.rule).name);
    lines.push_back(fmt::format("  Core {} ({}) {}.", core.core, thread.name, state));
  }
  return lines;
}

}  // namespace fenceline::cli
