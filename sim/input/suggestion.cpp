#include "sim/input/suggestion.h"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <numeric>
#include <span>
#include <utility>

namespace fenceline::input {
namespace {

constexpr std::size_t kMaxListed = 12;
constexpr std::size_t kMaxCompared = 60;

/// Levenshtein's.
std::size_t distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      diagonal = std::exchange(row[i], std::min({row[i] + 1, row[i - 1] + 1, diagonal + (letter != to[i - 1])}));
    }
  }
  return row.back();
}

}  // namespace

std::string suggestion(std::string_view word, const std::vector<std::string_view>& words) {
  if (words.empty()) return "there are none to choose from";
  const std::string wanted = boost::to_lower_copy(std::string(word.substr(0, kMaxCompared)));
  const auto cost = [&](std::string_view each) { return distance(wanted, boost::to_lower_copy(std::string(each))); };
  const std::string_view nearest = std::ranges::min(words, {}, cost);
  // Where the list is too long to show, a weaker likeness helps more.
  const bool is_long = words.size() > kMaxListed;
  if (cost(nearest) <= 1 + nearest.size() / (is_long ? 2 : 3)) return fmt::format("did you mean '{}'?", nearest);
  return fmt::format("choose from {}{}", fmt::join(std::span(words).first(std::min(words.size(), kMaxListed)), ", "),
                     is_long ? ", ..." : "");
}

}  // namespace fenceline::input
