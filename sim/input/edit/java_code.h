#pragma once

#include <memory>
#include <string>
#include <vector>

#include "sim/input/edit/editor.h"
#include "sim/input/java/syntax.h"

/// Where the Java of a file stands in its text, and how a statement is written into it.
namespace fenceline::input {

/// A .java file, or one thread of a scenario.
struct JavaCode {
  std::string thread;  ///< empty for a file
  std::unique_ptr<const java::Tree> tree;
  std::vector<std::size_t> offsets;  ///< in the file, of each character; YAML indents and quotes a thread's

  std::size_t start_of(std::string_view part) const { return offsets[part.data() - tree->text.data()]; }
  std::size_t end_of(std::string_view part) const { return start_of(part.substr(part.size() - 1)) + 1; }
};

JavaCode code_of_file(const Text& text);
/// Threads that share their code through a YAML alias give it once.
std::vector<JavaCode> code_of_scenario(const Text& text);

/// A point at which a statement may be added.
struct Gap {
  enum class Kind {
    Before,   ///< `node`, which stands in a block
    Within,   ///< before `node`, which is the body of an `if` or a loop and has no braces yet
    AtEndOf,  ///< the block `node`
  };

  Kind kind = Kind::Before;
  const JavaCode* code = nullptr;
  const java::Node* node = nullptr;
  std::string owner;  ///< the thread or method
};

/// In the order of the text.
std::vector<Gap> gaps_of(const JavaCode& code);

/// Adds the statements, laid out as their neighbours in `text` are.
Change insertion(const std::string& text, const Gap& gap, const std::vector<std::string>& statements);

}  // namespace fenceline::input
