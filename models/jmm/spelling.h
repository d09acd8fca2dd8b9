#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "models/jmm/steps.h"

namespace fenceline::jmm {

/// `LoadLoad+LoadStore`.
std::string barrier_name(isa::Pairs pairs);

/// `left + right`, or a conversion of `left`.
std::string operation_text(isa::Function function, isa::Type type, const std::string& left, const std::string& right);

/// Writes the parts of one thread's instructions and statements for people to read.
class Speller {
 public:
  Speller(const Program& program, std::vector<std::string> registers)
      : program_(program), registers_(std::move(registers)), taken_(registers_.begin(), registers_.end()) {}

  /// Temporaries are numbered as they come up.
  std::string name(Register reg);
  std::string value(Operand operand);
  /// The same, but a constant is a `double` if the function takes those.
  std::string operand(isa::Function function, Operand of);
  /// A location's name if the address is fixed, else the sum.
  std::string address(Operand base, Operand index);
  /// A step that is the same on every machine: a label, a computation, a branch, a delay or a failure.
  std::string neutral(const Step& step);

 private:
  std::string label(isa::Pc label);

  const Program& program_;
  std::vector<std::string> registers_;
  std::set<std::string> taken_;  ///< the user's names, which no temporary may have
  int temporaries_ = 0;
  std::map<isa::Pc, std::size_t> labels_;
};

}  // namespace fenceline::jmm
