#pragma once

#include <fmt/core.h>

#include "tests/outcomes.h"

namespace fenceline::test {

/// A class T with these members, and `main` on line 3.
inline std::unique_ptr<input::Source> program(const std::string& members, const std::string& main) {
  return input::read_java(
      {"T.java", fmt::format("class T {{ {}\npublic static void main(String[] args) {{\n{} }} }}", members, main)});
}

inline Ids outcomes(const std::string& members, const std::string& main, const std::string& machine = "armv8") {
  return ids_of(explored(*program(members, main), machine, true));
}

}  // namespace fenceline::test
