#include "sim/cli/samples.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "sim/cli/playback.h"
#include "sim/cli/workers.h"

// A sample comes from its worker process as CBOR.
namespace fenceline::isa {
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Outcome, ending, values, thread, pc)
}
namespace fenceline::run {
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Sampler::Bar, outcome, count, seed, shortest, total)
}

namespace fenceline::cli {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Sample, code, runs, bars, limit, waits)

namespace {

/// More than one, so that a core that is also busy with other work does not keep the rest waiting.
constexpr std::uint64_t kSharesPerJob = 4;

struct Share {
  std::uint64_t first_seed = 0;
  std::uint64_t runs = 0;
};

/// Seed s takes code s % codes, so a share has every codes-th seed.
std::vector<Share> shares_of(std::uint64_t first_seed, std::uint64_t runs, std::uint64_t codes, std::uint64_t wanted) {
  const std::uint64_t size = (runs - 1) / wanted + 1;
  std::vector<Share> shares;
  for (std::uint64_t turn = 0; turn < std::min(codes, runs); ++turn) {
    const std::uint64_t own = (runs - turn - 1) / codes + 1;
    for (std::uint64_t done = 0; done < own; done += size) {
      shares.push_back({first_seed + turn + done * codes, std::min(size, own - done)});
    }
  }
  return shares;
}

}  // namespace

std::vector<Sample> take_samples(const std::vector<SeededCode>& codes, const input::Machine& machine,
                                 const Arguments& arguments, int jobs) {
  const std::vector<Share> shares = shares_of(arguments.number("seed").value_or(1), *arguments.number("runs", 1),
                                              codes.size(), jobs == 1 ? 1 : kSharesPerJob * jobs);
  const hardware::Cycle limit = cycle_limit(arguments);
  const auto work = [&](std::size_t at) {
    Sample sample{shares[at].first_seed % codes.size()};
    const isa::Program& program = *codes[sample.code].program;
    run::Sampler::Histogram histogram =
        run::Sampler(program, machine.config, limit).sample(shares[at].first_seed, shares[at].runs, codes.size());
    sample.runs = histogram.runs;
    sample.bars = std::move(histogram.bars);
    if (const auto seed = histogram.stopped_seed) {
      sample.limit = fmt::format("the run with --seed {} was {}", *seed, why_stopped(histogram.stopped));
      sample.waits = what_cores_wait_for(histogram.stopped, program);
    }
    Reply reply;
    nlohmann::json::to_cbor(sample, reply.out);
    return reply;
  };
  std::vector<Sample> samples;
  in_parallel(shares.size(), jobs, work, [&](std::size_t /*at*/, const Reply& reply) {
    return samples.emplace_back(nlohmann::json::from_cbor(reply.out).get<Sample>()).limit.empty();
  });
  return samples;
}

}  // namespace fenceline::cli
