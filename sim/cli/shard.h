#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "sim/cli/command.h"

namespace fenceline::cli {

/// The part of some work that `--shard K/N` asks for; all of it by default.
struct Shard {
  std::size_t index = 0;  ///< from 0
  std::size_t count = 1;
};

/// The first or last line of what a shard of a batch prints, by which `merge` knows that it has all of every shard.
struct ShardMark {
  Shard shard;
  std::size_t inputs = 0;  ///< of the whole batch
  bool ends = false;

  /// A JSON object, or else a comment.
  std::string line(bool as_json) const;
  static std::optional<ShardMark> in(std::string_view line);
};

Option shard_option();
Shard shard_of(const Arguments& arguments);

}  // namespace fenceline::cli
