#include <map>

#include "sim/cli/run_program.h"
#include "sim/cli/samples.h"
#include "sim/cli/tally.h"

namespace fenceline::cli {

Reply run_many(const std::string& file, const input::Source& source, const input::Machine& machine,
               const Arguments& arguments, int jobs) {
  const std::vector<SeededCode> codes = seeded_code(source, machine, arguments);
  const std::vector<Sample> samples = take_samples(codes, machine, arguments, jobs);
  Tally tally(file, source, machine);
  report::Answer& answer = tally.answer;
  answer.limit = samples.back().limit;
  answer.notes = samples.back().waits;
  std::map<std::string, std::vector<std::pair<const run::Sampler::Bar*, std::size_t>>> bars_and_codes;
  for (const Sample& sample : samples) {
    answer.runs += sample.runs;
    for (const run::Sampler::Bar& bar : sample.bars) {
      if (source.counts(bar.outcome)) {
        bars_and_codes[source.id_of(bar.outcome)].emplace_back(&bar, sample.code);
      } else {
        answer.filtered += bar.count;
      }
    }
  }
  for (const auto& [id, all] : bars_and_codes) {
    for (const auto& [bar, code] : all)
      tally.add(id, bar->outcome, *codes[code].program, bar->count).total_cycles += bar->total;
    // The shortest run of the simplest code.
    const auto rank = [](const auto& each) { return std::tuple(each.second, each.first->shortest, each.first->seed); };
    answer.rows.back().seed = std::ranges::min(all, {}, rank).first->seed;
  }
  const Exit code = tally.finish();
  return {formatted(arguments, {&answer, 1}), "", code};
}

}  // namespace fenceline::cli
