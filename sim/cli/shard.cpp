#include "sim/cli/shard.h"

#include <fmt/core.h>

#include <cstdio>

#include "sim/input/error.h"

namespace fenceline::cli {

std::string ShardMark::line(bool as_json) const {
  const std::string words =
      fmt::format("shard {}/{} of {} inputs {}", shard.index + 1, shard.count, inputs, ends ? "ends" : "begins");
  return as_json ? "{\"mark\":\"" + words + "\"}\n" : "# " + words + '\n';
}

std::optional<ShardMark> ShardMark::in(std::string_view line) {
  ShardMark mark{.ends = line.find("ends") != line.npos};
  std::size_t number = 0;
  const int found = std::sscanf(std::string(line).c_str(), "%*[^s]shard %7zu/%7zu of %18zu", &number, &mark.shard.count,
                                &mark.inputs);
  mark.shard.index = number - 1;
  const bool is_mark = found == 3 && mark.shard.index < mark.shard.count && line == mark.line(line.starts_with('{'));
  return is_mark ? std::optional(mark) : std::nullopt;
}

Option shard_option() { return {"shard", 0, "K/N", "Do only the K-th of N parts, from 1; `merge` joins them."}; }

Shard shard_of(const Arguments& arguments) {
  const std::string text = arguments.text("shard", "1/1");
  int number = 0;
  int count = 0;
  int used = 0;
  if (std::sscanf(text.c_str(), "%7d/%7d%n", &number, &count, &used) != 2 || used != std::ssize(text) || number < 1 ||
      number > count) {
    throw input::Error("", 0, fmt::format("--shard takes K/N with K from 1 to N, such as 2/8, not '{}'", text));
  }
  return {static_cast<std::size_t>(number - 1), static_cast<std::size_t>(count)};
}

}  // namespace fenceline::cli
