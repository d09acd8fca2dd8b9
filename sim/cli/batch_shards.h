#pragma once

#include <string>
#include <vector>

#include "sim/input/text.h"

namespace fenceline::cli {

/// What `run` or `explore` would have printed for a whole batch, from what they printed for its shards, in any order.
/// Throws input::Error if a shard is missing, cut short or of another batch.
std::string joined_shards(const std::vector<input::Text>& files);

}  // namespace fenceline::cli
