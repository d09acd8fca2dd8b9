#include "sim/cli/batch_shards.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <map>

#include "sim/cli/shard.h"
#include "sim/input/error.h"

namespace fenceline::cli {
namespace {

struct Part {
  std::string file;
  std::string_view results;
  std::optional<ShardMark> mark;  ///< none in a file from before shards had marks
};

std::string_view first_line(std::string_view text) { return text.substr(0, text.find('\n') + 1); }

Part part_of(const input::Text& file) {
  std::string_view text = file.contents;
  const std::optional<ShardMark> mark = ShardMark::in(first_line(text));
  bool is_whole = text.empty() || text.ends_with('\n');
  if (mark) {
    const std::string end = ShardMark{mark->shard, mark->inputs, true}.line(text.starts_with('{'));
    text.remove_prefix(first_line(text).size());
    is_whole = text.ends_with(end);
    if (is_whole) text.remove_suffix(end.size());
  }
  if (!is_whole) throw input::Error(file.file, 0, "the file is cut short; run this shard again");
  return {file.file, text, mark};
}

/// From its mark, or else the last number in its name.
std::size_t number_of(const Part& part) {
  if (part.mark) return part.mark->shard.index + 1;
  const std::size_t last = part.file.find_last_of("0123456789");
  const std::size_t first = part.file.find_last_not_of("0123456789", last) + 1;
  const std::size_t number = last == std::string::npos ? 0 : std::strtoul(part.file.c_str() + first, nullptr, 10);
  if (number == 0) throw input::Error(part.file, 0, "this is not what `sweep` saves, nor what --shard prints");
  return number;
}

void check_batch(const Part& part, const Part& marked) {
  if (!part.mark && part.results.empty()) throw input::Error(part.file, 0, "the file is empty; run this shard again");
  const ShardMark& batch = *marked.mark;
  if (part.mark ? part.mark->shard.count != batch.shard.count || part.mark->inputs != batch.inputs
                : number_of(part) > batch.shard.count) {
    throw input::Error(part.file, 0, "this is a shard of another batch than " + marked.file);
  }
}

}  // namespace

std::string joined_shards(const std::vector<input::Text>& files) {
  std::vector<Part> parts;
  std::ranges::transform(files, std::back_inserter(parts), part_of);
  const auto marked = std::ranges::find_if(parts, [](const Part& each) { return each.mark.has_value(); });
  std::map<std::size_t, const Part*> numbered;
  for (const Part& part : parts) {
    if (marked != parts.end()) check_batch(part, *marked);
    if (const auto [twin, is_new] = numbered.try_emplace(number_of(part), &part); !is_new) {
      throw input::Error(part.file, 0, fmt::format("this is shard {}, and so is {}", twin->first, twin->second->file));
    }
  }
  const std::size_t count = marked != parts.end() ? marked->mark->shard.count : numbered.rbegin()->first;
  std::string joined;
  for (std::size_t number = 1; number <= count; ++number) {
    if (!numbered.contains(number)) {
      throw input::Error("", 0, fmt::format("there is no file of shard {} of {}; name every shard's", number, count));
    }
    const std::string_view results = numbered[number]->results;
    const std::string_view heading = first_line(results);
    joined += results.substr(heading.starts_with("file,") && joined.starts_with(heading) ? heading.size() : 0);
  }
  if (marked == parts.end()) {
    fmt::print(stderr, "fenceline: warning: these files do not say how many shards there are; {} are joined\n", count);
  }
  return joined;
}

}  // namespace fenceline::cli
