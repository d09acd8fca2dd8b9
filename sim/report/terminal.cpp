#include "sim/report/terminal.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string/replace.hpp>

namespace fenceline::report {
namespace {

bool is_control(unsigned char byte) { return byte < ' ' || byte == 0x7f; }

bool starts_character(char byte) { return (static_cast<unsigned char>(byte) & 0xc0U) != 0x80U; }

std::size_t bytes_in_columns(std::string_view text, std::size_t columns) {
  std::size_t bytes = 0;
  for (std::size_t seen = 0; bytes < text.size(); ++bytes) {
    if (starts_character(text[bytes]) && seen++ == columns) break;
  }
  return bytes;
}

}  // namespace

std::string paint(std::string_view text, Ink ink, bool colour) {
  constexpr std::array<std::string_view, 9> kCodes{"", "1", "2", "1;31", "32", "33", "34", "35", "36"};
  if (!colour || ink == Ink::Plain || text.empty()) return std::string(text);
  return fmt::format("\x1b[{}m{}\x1b[0m", kCodes.at(static_cast<std::size_t>(ink)), text);
}

std::string counted(std::uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : noun.ends_with('s') ? "es" : "s");
}

std::size_t columns_of(std::string_view text) {
  return static_cast<std::size_t>(std::count_if(text.begin(), text.end(), starts_character));
}

std::string padded(const std::string& text, std::size_t columns) {
  return text + std::string(columns - std::min(columns, columns_of(text)), ' ');
}

std::string printable(std::string_view text) {
  if (std::ranges::none_of(text, is_control)) return std::string(text);
  std::string line = boost::replace_all_copy(std::string(text), "\n", "\\n");
  std::ranges::replace_if(line, is_control, ' ');
  return line;
}

std::vector<std::string> wrap(std::string_view text, std::size_t width, std::size_t hang) {
  std::string clean(text);
  std::ranges::replace_if(clean, is_control, ' ');
  clean.erase(clean.find_last_not_of(' ') + 1);
  std::vector<std::string> lines;
  for (std::string_view rest = clean; !rest.empty();) {
    const std::size_t indent = lines.empty() ? 0 : hang;
    std::size_t end = bytes_in_columns(rest, std::max(width, indent + 1) - indent);
    const std::size_t space = rest.rfind(' ', end);
    if (end < rest.size() && space != std::string_view::npos && space > 0) end = space;
    lines.push_back(std::string(indent, ' ').append(rest.substr(0, end)));
    rest.remove_prefix(std::min(rest.find_first_not_of(' ', end), rest.size()));
  }
  return lines;
}

std::string paragraph(std::string_view text, TextStyle style, Ink ink, std::string_view lead, std::size_t hang) {
  const auto width = static_cast<std::size_t>(style.width);
  std::string lines;
  for (const std::string& line : wrap(text, width - std::min(width, lead.size()), hang)) {
    lines += lines.empty() ? std::string(lead) : std::string(lead.size(), ' ');
    lines += paint(line, ink, style.colour) + '\n';
  }
  return lines;
}

}  // namespace fenceline::report
