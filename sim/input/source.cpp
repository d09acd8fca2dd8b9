#include "sim/input/source.h"

#include <unistd.h>

#include <boost/algorithm/string/case_conv.hpp>

#include "sim/input/error.h"

namespace fenceline::input {
namespace {

Text find_text(const std::string& path) {
  const bool could_be_example = path.find_first_of("./") == std::string::npos;
  if (!could_be_example) return read_text(path);
  if (auto example = bundled_text("scenarios", path)) return std::move(*example);
  if (access(path.c_str(), F_OK) == 0) return read_text(path);
  throw Error(path, 0, "no such file or bundled example; `fenceline examples` lists those");
}

}  // namespace

std::string extension_of(const std::string& path) {
  const std::size_t dot = path.find_last_of("./");
  return dot == std::string::npos || path[dot] == '/' ? "" : boost::to_lower_copy(path.substr(dot));
}

std::unique_ptr<Source> load_source(const std::string& path, const ReadOptions& options) {
  Text text = find_text(path);
  const std::string extension = extension_of(text.file);
  if (extension == ".litmus") return read_litmus(std::move(text));
  if (extension == ".yaml" || extension == ".yml") return read_scenario(std::move(text), options);
  if (extension == ".java") return read_java(std::move(text), options);
  throw Error(path, 0, "a program's name ends in .yaml, .litmus or .java");
}

}  // namespace fenceline::input
