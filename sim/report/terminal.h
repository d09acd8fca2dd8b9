#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// Text for a terminal of a known width.
namespace fenceline::report {

enum class Ink : std::uint8_t { Plain, Bold, Dim, Red, Green, Yellow, Blue, Magenta, Cyan };

struct TextStyle {
  int width = 120;
  bool colour = false;
};

std::string paint(std::string_view text, Ink ink, bool colour);

/// `1 run`, `2 runs`, `3 misses`.
std::string counted(std::uint64_t count, std::string_view noun);

/// Counts a column for each UTF-8 character.
std::size_t columns_of(std::string_view text);

/// With spaces after it, up to so many columns.
std::string padded(const std::string& text, std::size_t columns);

/// A user's text on one line; an outcome's id as `--outcome` also takes it.
std::string printable(std::string_view text);

/// Breaks text between words into lines of at most `width` columns, all but the first indented by `hang`. Control
/// characters become spaces, so that a user's text cannot drive the terminal.
std::vector<std::string> wrap(std::string_view text, std::size_t width, std::size_t hang = 0);

/// Wrapped and painted lines. The first starts with `lead`; the others stand under its text, and `hang` further in.
std::string paragraph(std::string_view text, TextStyle style, Ink ink = Ink::Plain, std::string_view lead = "",
                      std::size_t hang = 0);

}  // namespace fenceline::report
