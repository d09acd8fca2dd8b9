#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace fenceline::input {

/// The end of a message about an unknown word: `did you mean 'ways'?`, or a list if none of the words is near.
std::string suggestion(std::string_view word, const std::vector<std::string_view>& words);

}  // namespace fenceline::input
