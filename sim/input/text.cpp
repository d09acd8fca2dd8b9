#include "sim/input/text.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string/replace.hpp>
#include <cerrno>
#include <cstring>

#include "sim/input/error.h"

namespace fenceline::input {
namespace {

constexpr std::size_t kMaxMebibytes = 4;
constexpr std::string_view kNoBreakSpace = "\xC2\xA0";

}  // namespace

// Plain system calls: a stream would cost as much as the whole search of a small litmus test.
Text read_text(const std::string& path) {
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) throw Error(path, 0, fmt::format("cannot open: {}", std::strerror(errno)));
  std::string contents;
  std::array<char, 16384> block;
  ssize_t count = 0;
  while (contents.size() <= kMaxMebibytes << 20 && (count = read(descriptor, block.data(), block.size())) > 0) {
    contents.append(block.data(), static_cast<std::size_t>(count));
  }
  const int error = errno;
  close(descriptor);
  if (count < 0) throw Error(path, 0, fmt::format("cannot read: {}", std::strerror(error)));
  if (count > 0) throw Error(path, 0, fmt::format("larger than the limit of {} MiB", kMaxMebibytes));
  if (contents.find('\0') != std::string::npos)
    throw Error(path, 0, "not UTF-8 text; if it is UTF-16, save it as UTF-8");
  if (contents.starts_with("\xEF\xBB\xBF")) contents.erase(0, 3);
  if (contents.find('\r') != std::string::npos) {
    if (contents.find('\n') == std::string::npos) std::replace(contents.begin(), contents.end(), '\r', '\n');
    std::erase(contents, '\r');
  }
  // Text pasted from a slide or a web page has no-break spaces, which look like any other.
  if (contents.find(kNoBreakSpace) != std::string::npos) boost::replace_all(contents, kNoBreakSpace, " ");
  return {path, std::move(contents)};
}

int line_at(std::string_view text, std::size_t offset) {
  return static_cast<int>(std::ranges::count(text.substr(0, offset), '\n')) + 1;
}

std::optional<Text> bundled_text(std::string_view folder, std::string_view name) {
  const std::string stem = fmt::format("{}/{}", folder, name);
  for (const auto& [path, contents] : bundled_files()) {
    if (path.substr(0, path.rfind('.')) == stem) return Text{std::string(path), std::string(contents)};
  }
  return std::nullopt;
}

}  // namespace fenceline::input
