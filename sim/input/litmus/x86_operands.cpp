#include "sim/input/litmus/x86_operands.h"

#include <algorithm>
#include <array>
#include <boost/algorithm/string/case_conv.hpp>

#include "models/isa/evaluate.h"

namespace fenceline::input::litmus::x86 {
namespace {

using isa::Function;
using isa::Op;
using isa::Operand;
using isa::Type;

constexpr std::array kWidths{Type::I64, Type::U32, Type::U16, Type::U8};
constexpr std::array<std::array<std::string_view, kWidths.size()>, 16> kRegisters{{
    {"rax", "eax", "ax", "al"},
    {"rbx", "ebx", "bx", "bl"},
    {"rcx", "ecx", "cx", "cl"},
    {"rdx", "edx", "dx", "dl"},
    {"rsi", "esi", "si", "sil"},
    {"rdi", "edi", "di", "dil"},
    {"rbp", "ebp", "bp", "bpl"},
    {"rsp", "esp", "sp", "spl"},
    {"r8", "r8d", "r8w", "r8b"},
    {"r9", "r9d", "r9w", "r9b"},
    {"r10", "r10d", "r10w", "r10b"},
    {"r11", "r11d", "r11w", "r11b"},
    {"r12", "r12d", "r12w", "r12b"},
    {"r13", "r13d", "r13w", "r13b"},
    {"r14", "r14d", "r14w", "r14b"},
    {"r15", "r15d", "r15w", "r15b"},
}};
constexpr isa::Register kRegistersOf32Bits = 8;
constexpr const char* kOperandOrder = "; an X86 test writes `MOV [x],$1`, and an X86_64 test `movl $1,(x)`";

constexpr std::pair<std::string_view, Relation> kRelations[] = {
    {"e", Relation::Equal},       {"z", Relation::Equal},    {"l", Relation::Less},
    {"le", Relation::LessEqual},  {"b", Relation::Below},    {"c", Relation::Below},
    {"be", Relation::BelowEqual}, {"s", Relation::Negative}, {"o", Relation::Overflow}};
constexpr std::pair<std::string_view, Relation> kOpposites[] = {
    {"ge", Relation::Less}, {"g", Relation::LessEqual}, {"ae", Relation::Below}, {"a", Relation::BelowEqual}};

}  // namespace

std::optional<NamedRegister> parse_register_64(std::string_view name) {
  if (name.starts_with('%')) name.remove_prefix(1);
  if (name.size() < 2) return std::nullopt;
  for (std::size_t number = 0; number < kRegisters.size(); ++number) {
    for (std::size_t width = 0; width < kWidths.size(); ++width) {
      if (kRegisters[number][width] == name) return NamedRegister{static_cast<isa::Register>(number), kWidths[width]};
    }
  }
  return std::nullopt;
}

std::optional<NamedRegister> parse_register_32(std::string_view name) {
  for (isa::Register number = 0; number < kRegistersOf32Bits; ++number) {
    if (kRegisters[number][1] == name || kRegisters[number][0] == name) return NamedRegister{number, Type::U32};
  }
  return std::nullopt;
}

std::string register_name_64(isa::Register number) { return std::string(kRegisters.at(number)[0]); }

std::string register_name_32(isa::Register number) {
  return boost::to_upper_copy(std::string(kRegisters.at(number)[1]));
}

std::optional<ConditionCode> parse_condition(std::string_view name) {
  const bool negated = name.starts_with('n');
  if (negated) name.remove_prefix(1);
  if (const auto relation = look_up(kRelations, name)) return ConditionCode{*relation, negated};
  if (const auto relation = look_up(kOpposites, name)) return ConditionCode{*relation, !negated};
  return std::nullopt;
}

Operands::Operands(Assembler& assembler, std::size_t count, std::optional<Type> suffix) : as_(assembler) {
  as_.expect_arguments(count, count);
  const auto& arguments = as_.statement().arguments;
  const bool destination_last = &as_.context.architecture == &kAmd64;
  const auto is_bare_register = [&](const Argument& it) {
    return !it.is_memory() && !it.name.starts_with('%') && as_.context.find_register(it.name);
  };
  // Read the other way round, a load would be a store.
  if (destination_last && as_.statement().text.find('[') != std::string_view::npos &&
      std::ranges::any_of(arguments, is_bare_register)) {
    as_.fail(std::string("this is Intel's syntax") + kOperandOrder);
  }
  destination = place_of(destination_last ? arguments.back() : arguments.front(), suffix);
  if (count == 2) source = place_of(destination_last ? arguments.front() : arguments.back(), suffix);
  if (destination.is_memory && source.is_memory) as_.fail("only one operand may be an address");
  type = suffix.value_or(Type::U32);
}

Operand Operands::address_part(const Term& term) const {
  if (term.name.empty()) return constant(term.number.value_or(0));
  if (term.name.starts_with('%')) return as_.read(as_.context.named_register(term.name));
  // AT&T marks its registers, so there `(si)` is a variable.
  if (&as_.context.architecture == &kX86) {
    if (const auto named = as_.context.find_register(term.name)) return as_.read(*named);
  }
  return constant(as_.context.memory.value_of({term.name}, as_.context.listing));
}

Place Operands::place_of(const Argument& argument, std::optional<Type>& width) const {
  if (!argument.is_memory()) {
    if (!argument.name.empty()) {
      const Type own = as_.named_register(argument).type;
      if (width.value_or(own) != own) as_.fail("the operands' sizes differ");
      width = own;
    }
    return {as_.read(argument)};
  }
  if (!argument.name.empty() || argument.writes_back) as_.fail("unsupported address");
  const auto& terms = argument.address;
  const isa::Value inside = terms[0].name.empty() ? 0 : terms[0].number.value_or(0);
  Operand index = constant(isa::evaluate(Function::Add, Type::I64, argument.number.value_or(0), inside));
  if (terms.size() > 1) {
    const Operand scale = terms.size() > 2 ? as_.read(terms[2]) : constant(1);
    index = as_.temporary(Function::Add, Type::I64, index,
                          as_.temporary(Function::Multiply, Type::I64, as_.read(terms[1]), scale));
  }
  return {address_part(terms[0]), index, true};
}

isa::Instruction Operands::access(Op op, const Place& place) const {
  return {.op = op, .type = type, .base = place.operand, .index = place.index};
}

isa::Register Operands::result_for(const Place& place) const {
  return !place.is_memory && place.operand.is_register() && isa::bits_of(type) >= 32 ? place.operand.reg
                                                                                     : as_.scratch();
}

Operand Operands::read(const Place& place) const {
  if (!place.is_memory) return place.operand;
  isa::Instruction load = access(Op::Load, place);
  load.dst = as_.scratch();
  as_.emit(load);
  return Operand::of_register(load.dst);
}

void Operands::write(const Place& place, Operand value) const {
  if (place.is_memory) {
    isa::Instruction store = access(Op::Store, place);
    store.a = value;
    return as_.emit(store);
  }
  if (!place.operand.is_register()) as_.fail(std::string("a number cannot be the destination") + kOperandOrder);
  if (isa::bits_of(type) >= 32) {
    if (value != place.operand) as_.compute(place.operand.reg, Function::First, type, value);
    return;
  }
  // A write of 8 or 16 bits keeps the rest of the register.
  const Operand low = as_.temporary(Function::First, type, value);
  const Operand high = as_.temporary(Function::AndNot, Type::I64, place.operand, constant(isa::narrow(type, -1)));
  as_.compute(place.operand.reg, Function::Or, Type::I64, high, low);
}

}  // namespace fenceline::input::litmus::x86
