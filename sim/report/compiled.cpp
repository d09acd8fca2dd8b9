#include "sim/report/compiled.h"

#include <fmt/core.h>

#include <algorithm>

#include "sim/report/terminal.h"

namespace fenceline::report {
namespace {

using Listing = std::vector<jmm::ListingLine>;

/// Cuts what both listings begin and end with down to a few lines.
void keep_what_differs(Listing& written, Listing& compiled) {
  constexpr std::ptrdiff_t kContext = 6;
  for (int end = 0; end < 2; ++end) {
    const std::ptrdiff_t spare = std::ranges::mismatch(written, compiled).in1 - written.begin() - kContext;
    for (Listing* each : {&written, &compiled}) {
      if (spare > 1) *each->erase(each->begin(), each->begin() + spare - 1) = {0, "..."};
      std::ranges::reverse(*each);
    }
  }
}

std::string side_by_side(Listing written, Listing compiled, TextStyle style) {
  keep_what_differs(written, compiled);
  std::vector<std::string> left = numbered(written);
  std::vector<std::string> right = numbered(compiled);
  left.insert(left.begin(), "line  as written");
  right.insert(right.begin(), "line  as compiled");
  const auto widest = [](const auto& lines) { return columns_of(std::ranges::max(lines, {}, columns_of)); };
  const std::size_t width = widest(left) + 4;
  std::string text;
  if (width + widest(right) + 2 > static_cast<std::size_t>(style.width)) {
    left.insert(left.end(), right.begin(), right.end());
    right.clear();
  }
  for (std::size_t i = 0; i < std::max(left.size(), right.size()); ++i) {
    std::string line = i < left.size() ? left[i] : "";
    if (i < right.size()) line = padded(line, width) + right[i];
    text += "  " + paint(line, line.starts_with("line") ? Ink::Dim : Ink::Plain, style.colour) + '\n';
  }
  return text;
}

}  // namespace

std::vector<std::string> numbered(const Listing& listing) {
  std::vector<std::string> lines;
  for (const auto& [line, text] : listing) {
    lines.push_back(fmt::format("{:>4}  {}", line == 0 ? "" : std::to_string(line), printable(text)));
  }
  return lines;
}

std::string compiled_text(const Compiled& compiled, TextStyle style) {
  std::string text;
  for (const Compiled::Thread& thread : compiled.threads) {
    for (const auto& [name, what] : thread.rewrites) {
      text += paragraph(fmt::format("In {}, {}: {}.", thread.name, name, what), style, Ink::Plain, "  ", 2);
    }
    text += side_by_side(thread.written, thread.compiled, style);
  }
  return text;
}

}  // namespace fenceline::report
