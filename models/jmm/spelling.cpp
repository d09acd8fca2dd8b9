#include "models/jmm/spelling.h"

#include <fmt/format.h>

#include <bit>

#include "models/jmm/counters.h"
#include "models/jmm/target.h"

namespace fenceline::jmm {
namespace {

using isa::Function;

std::string_view sign_of(Function function) {
  switch (function) {
    case Function::Add:
    case Function::FloatAdd: return "+";
    case Function::Subtract:
    case Function::FloatSubtract: return "-";
    case Function::Multiply:
    case Function::FloatMultiply: return "*";
    case Function::Divide:
    case Function::FloatDivide: return "/";
    case Function::Remainder:
    case Function::FloatRemainder: return "%";
    case Function::And: return "&";
    case Function::Or: return "|";
    case Function::Xor: return "^";
    case Function::ShiftLeft: return "<<";
    case Function::ShiftRight: return ">>";
    case Function::ShiftRightUnsigned: return ">>>";
    case Function::Equal:
    case Function::FloatEqual: return "==";
    case Function::NotEqual: return "!=";
    case Function::Less:
    case Function::FloatLess: return "<";
    case Function::LessEqual:
    case Function::FloatLessEqual: return "<=";
    case Function::Greater: return ">";
    case Function::GreaterEqual: return ">=";
    case Function::LessUnsigned: return "<u";
    case Function::GreaterEqualUnsigned: return ">=u";
    default: return "?";
  }
}

std::string_view cast_of(isa::Type type) {
  switch (type) {
    case isa::Type::I8: return "(byte) ";
    case isa::Type::I16: return "(short) ";
    case isa::Type::U16: return "(char) ";
    case isa::Type::I32: return "(int) ";
    default: return "";
  }
}

}  // namespace

std::string barrier_name(isa::Pairs pairs) {
  if (pairs == isa::kAllPairs) return "all four";
  std::vector<std::string_view> names;
  for (std::size_t i = 0; i < kBarrierNames.size(); ++i) {
    if ((pairs >> i & 1) != 0) names.push_back(kBarrierNames.at(i));
  }
  return fmt::to_string(fmt::join(names, "+"));
}

std::string Speller::name(Register reg) {
  if (reg == isa::kNoRegister) return "_";
  if (reg >= registers_.size()) registers_.resize(reg + 1);
  while (registers_[reg].empty()) {
    std::string fresh = fmt::format("t{}", ++temporaries_);
    if (!taken_.contains(fresh)) registers_[reg] = std::move(fresh);
  }
  return registers_[reg];
}

std::string Speller::value(Operand operand) {
  if (operand.is_register()) return name(operand.reg);
  const auto object = program_.objects.find(operand.constant);
  return object == program_.objects.end() ? fmt::to_string(operand.constant) : "&" + object->second;
}

std::string Speller::operand(Function function, Operand of) {
  const bool real = function >= Function::FloatAdd && !of.is_register();
  return real ? fmt::to_string(std::bit_cast<double>(of.constant)) : value(of);
}

std::string operation_text(Function function, isa::Type type, const std::string& left, const std::string& right) {
  switch (function) {
    case Function::First: return std::string(cast_of(type)) + left;
    case Function::Second: return right;
    case Function::RoundToSingle: return "(float) " + left;
    case Function::ToFloat: return "(double) " + left;
    case Function::ToInteger: return (type == isa::Type::I64 ? "(long) " : "(int) ") + left;
    default: return fmt::format("{} {} {}", left, sign_of(function), right);
  }
}

std::string Speller::address(Operand base, Operand index) {
  if (!base.is_register() && !index.is_register()) {
    const isa::LocationId id = program_.data.location_at(base.constant + index.constant);
    if (id != isa::kNoLocation) return program_.data.locations[id].name;
  }
  const std::string start = value(base);
  return index == Operand{} ? start : start + "+" + value(index);
}

std::string Speller::label(isa::Pc label) {
  return fmt::format("L{}", labels_.try_emplace(label, labels_.size() + 1).first->second);
}

std::string Speller::neutral(const Step& step) {
  const isa::Instruction& it = step.instruction;
  if (step.is_label) return label(it.target) + ":";
  if (step.is_jump()) return "goto " + label(it.target);
  if (it.op == isa::Op::Fail) return step.site->place;
  if (it.op == isa::Op::Delay) return fmt::format("pause {}", it.a.constant);
  if (step.site->place == kAnyValue) return name(it.dst) + " = " + step.site->place;
  const std::string left = operand(it.function, it.a);
  const std::string result = operation_text(it.function, it.type, left, operand(it.function, it.b));
  return step.is_branch() ? fmt::format("if {} goto {}", result, label(it.target)) : name(it.dst) + " = " + result;
}

}  // namespace fenceline::jmm
