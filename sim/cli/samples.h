#pragma once

#include <string>
#include <vector>

#include "sim/cli/compiler.h"
#include "sim/run/sampler.h"

namespace fenceline::cli {

/// Some runs of one code.
struct Sample {
  std::size_t code = 0;
  std::uint64_t runs = 0;
  std::vector<run::Sampler::Bar> bars;
  std::string limit;               ///< why its last run was stopped, if it was
  std::vector<std::string> waits;  ///< what the cores then waited for
};

/// The runs of `--runs`, code by code and in the order of their seeds, up to the first that is stopped. `jobs` changes
/// only where one sample ends and the next begins.
std::vector<Sample> take_samples(const std::vector<SeededCode>& codes, const input::Machine& machine,
                                 const Arguments& arguments, int jobs);

}  // namespace fenceline::cli
