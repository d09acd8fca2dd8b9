#include "sim/input/named_file.h"

#include <fmt/core.h>

#include <boost/algorithm/string/case_conv.hpp>
#include <filesystem>

#include "sim/input/error.h"
#include "sim/input/source.h"
#include "sim/input/suggestion.h"

namespace fenceline::input {

NamedFile find_named(std::string_view kind, const std::string& name, const std::string& file, int line) {
  if (auto text = bundled_text(fmt::format("{}s", kind), boost::to_lower_copy(name))) return {std::move(*text), true};
  // What has no line comes from the command line, and is relative to the working directory.
  const auto path = std::filesystem::path(line > 0 ? file : "").parent_path() / name;
  std::error_code ignored;
  if (!name.empty() && std::filesystem::exists(path, ignored)) return {read_text(path.string()), false};
  if (name.find_first_of("./") != std::string::npos) {
    throw Error(file, line, fmt::format("there is no {} file '{}'", kind, path.string()));
  }
  throw Error(file, line, fmt::format("there is no {} '{}'; {}", kind, name, suggestion(name, bundled_names(kind))));
}

bool names_program(const std::string& path) {
  const std::string extension = extension_of(path);
  return extension == ".litmus" || extension == ".yaml" || extension == ".yml" || extension == ".java";
}

std::vector<std::string_view> bundled_names(std::string_view kind) {
  const std::string folder = fmt::format("{}s/", kind);
  std::vector<std::string_view> names;
  for (const auto& [path, contents] : bundled_files()) {
    if (path.starts_with(folder)) names.push_back(path.substr(folder.size(), path.rfind('.') - folder.size()));
  }
  return names;
}

}  // namespace fenceline::input
