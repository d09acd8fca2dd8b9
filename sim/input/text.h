#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace fenceline {
/// The files under `configs/`, by their paths there.
std::span<const std::pair<std::string_view, std::string_view>> bundled_files();
}  // namespace fenceline

namespace fenceline::input {

/// A file's contents, with the name that messages call it by.
struct Text {
  std::string file;
  std::string contents;
};

/// Reads a program or machine file, less any byte order mark and carriage returns.
Text read_text(const std::string& path);

/// The line that an offset is on, from 1.
int line_at(std::string_view text, std::size_t offset);

/// The bundled file `folder/name.*`, if there is one.
std::optional<Text> bundled_text(std::string_view folder, std::string_view name);

}  // namespace fenceline::input
