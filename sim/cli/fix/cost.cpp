#include "sim/cli/fix/cost.h"

#include <limits>

#include "sim/run/noise.h"
#include "sim/run/sampler.h"

namespace fenceline::cli {
namespace {

constexpr int kRuns = 16;
constexpr hardware::Cycle kMostCycles = 2'000'000;

/// A thread that waits for another naps between looks, which would round every length up to a whole nap.
void remove_naps(isa::Program& program) {
  for (isa::Thread& thread : program.threads) {
    for (std::size_t pc = 1; pc < thread.code.size(); ++pc) {
      if (thread.code[pc].blocks && thread.code[pc - 1].op == isa::Op::Delay) thread.code[pc - 1].a = {};
    }
  }
}

// Random delays would drown a barrier's cost. So every version of a program runs without, from the same caches.
std::optional<double> mean_cycles(isa::Program program, hardware::Config config) {
  config.noise.cycles = 0;
  remove_naps(program);
  const bool is_told_how_to_start = !program.starting_copies.empty();
  const int runs = is_told_how_to_start ? 1 : kRuns;
  const auto cores = static_cast<int>(program.threads.size());
  run::Sampler sampler(program, config, kMostCycles);
  run::Random random(1);
  const auto place = [&](hardware::CoreId core, isa::LocationId id, coherence::State state) {
    program.starting_copies.push_back({id, core, config.protocol.states[state].name});
  };
  hardware::Cycle total = 0;
  for (int each = 0; each < runs; ++each) {
    if (!is_told_how_to_start) {
      program.starting_copies.clear();
      run::draw_copies(sampler.layout(), config.protocol, cores, random, place);
    }
    const run::Result result = sampler.run(1);
    if (!result.outcome) return std::nullopt;
    total += result.cycles;
  }
  return static_cast<double>(total) / runs;
}

}  // namespace

report::Fix::Cycles cycles_of(const input::Source& source, const std::vector<const input::Machine*>& machines,
                              const input::CompileOptions& options) {
  report::Fix::Cycles cycles;
  for (const input::Machine* machine : machines) {
    cycles.push_back(mean_cycles(*source.compile(*machine, options), machine->config));
  }
  return cycles;
}

double total_of(const report::Fix::Cycles& cycles) {
  double total = 0;
  for (const auto& mean : cycles) total += mean.value_or(std::numeric_limits<double>::infinity());
  return total;
}

}  // namespace fenceline::cli
