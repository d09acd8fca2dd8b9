#include "sim/input/java/java_source.h"

#include <fmt/core.h>

#include "models/jmm/jit/jit.h"
#include "models/jmm/lower.h"
#include "sim/input/scenario/variables.h"

namespace fenceline::input::java {

void print_named(OutcomeText& text, const std::vector<std::pair<std::string, Piece>>& values) {
  Print line;
  for (const auto& [name, piece] : values) {
    line.pieces.push_back({fmt::format("{}{}=", line.pieces.empty() ? "" : " ", name)});
    line.pieces.push_back(piece);
    text.named[name] = piece;
  }
  if (!line.pieces.empty()) line.pieces.push_back({"\n"});
  text.prints.push_back(std::move(line));
}

std::shared_ptr<const isa::Program> JavaSource::compile(const Machine& on, const CompileOptions& options) const {
  scenario::check_starting_copies(translation_.program.data, on.config.protocol, text.file);
  return std::make_shared<const isa::Program>(jmm::lower(translation_.program, on.target, options.strategy));
}

const jmm::Jit* JavaSource::jit() const {
  if (!jit_) jit_ = std::make_shared<const jmm::Jit>(translation_.program);
  return jit_.get();
}

std::string JavaSource::finished_id(const isa::Outcome& outcome) const {
  return translation_.text.of(outcome, translation_.program.data.observations);
}

}  // namespace fenceline::input::java
