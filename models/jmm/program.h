#pragma once

#include <algorithm>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "models/isa/program.h"
#include "models/jmm/actions.h"
#include "models/jmm/mode.h"

namespace fenceline::jmm {

using isa::Operand;
using isa::Register;
using isa::Value;
using Label = int;

/// Where a statement came from. Rewritten copies of a thread share it.
struct Site {
  int line = 0;
  std::string source;          ///< the user's statement
  std::string place;           ///< the variable that it accesses, as the user spelt it; for a Fail, the cause
  std::vector<Value> touches;  ///< every address that it may access, rising
  bool constructs = false;     ///< whether a constructor is running
  bool book_keeping = false;   ///< it only notes what was printed, and a listing leaves it out
};

/// One step of a thread, with methods inlined and each expression cut into single operations. `at` is `base + index`.
struct Statement {
  enum class Kind : std::uint8_t {
    Compute,           ///< dst = function(a, b)
    Read,              ///< dst = at
    Write,             ///< at = a
    Update,            ///< dst = at, and at = function(at, a)
    CompareAndSwap,    ///< dst = at, and at = a if it held b
    LoadLinked,        ///< dst = at
    StoreConditional,  ///< at = a and dst = 0, or dst = 1
    Lock,              ///< waits until at is 0, and sets it to a
    Await,             ///< dst = at, once that is not 0
    Barrier,           ///< orders `pairs`
    Freeze,            ///< of the object at `base`
    Print,             ///< output, which no access is moved across; its values are in observed registers
    Delay,             ///< of a cycles
    Fail,              ///< an uncaught exception
    If,                ///< `body` if function(a, b) holds, else `otherwise`
    Loop,              ///< `body`, again and again
    Block,             ///< `body`
    Break,             ///< leaves the enclosing Loop or Block that has this `label`
  };

  Kind kind = Kind::Compute;
  Mode mode = Mode::None;
  isa::Function function = isa::Function::First;
  isa::Type type = isa::Type::I64;
  isa::Pairs pairs = 0;
  bool blocks = false;   ///< see isa::Instruction
  bool counted = false;  ///< a Loop that counts up to a bound, and so is sure to end
  Register dst = isa::kNoRegister;
  Operand a, b;
  Operand base, index;
  Label label = 0;
  std::vector<Statement> body, otherwise;
  std::shared_ptr<const Site> site;

  bool accesses() const { return kind >= Kind::Read && kind <= Kind::Await; }
  bool reads() const { return accesses() && kind != Kind::Write && kind != Kind::StoreConditional; }
  bool writes() const { return accesses() && kind != Kind::Read && kind != Kind::LoadLinked && kind != Kind::Await; }
  bool is_move() const { return kind == Kind::Compute && function == isa::Function::First && type == isa::Type::I64; }
  bool has_fixed_address() const { return !base.is_register() && !index.is_register(); }
};

using Body = std::vector<Statement>;

struct Thread {
  std::string name;
  Body body;
  std::vector<std::string> registers;  ///< the name of each, or nothing for a temporary; all start as 0
};

/// A scenario or a Java program, which knows no machine.
struct Program {
  std::vector<Thread> threads;
  isa::Program data;                     ///< the locations, starting copies and observations; it has no threads
  std::vector<Field> fields;             ///< by location
  std::map<Value, std::string> objects;  ///< the name of each, by address

  const Field& field_at(Value address) const { return fields.at(data.location_at(address)); }
};

/// Whether it compares integers.
constexpr bool is_comparison(isa::Function function) {
  return function >= isa::Function::Equal && function <= isa::Function::GreaterEqualUnsigned;
}

/// The comparison of integers that holds when this one does not.
isa::Function negation(isa::Function comparison);

/// Calls `visit` on every statement, outer ones first.
template <typename Statements, typename Visit>
void for_each_statement(Statements& body, const Visit& visit) {
  for (auto& statement : body) {
    visit(statement);
    for_each_statement(statement.body, visit);
    for_each_statement(statement.otherwise, visit);
  }
}

/// Whether `test` holds of the statement or of any within it; outer ones are asked first.
template <typename Test>
bool any_within(const Statement& statement, const Test& test) {
  const auto any = [&](const Body& body) {
    return std::any_of(body.begin(), body.end(), [&](const Statement& it) { return any_within(it, test); });
  };
  return test(statement) || any(statement.body) || any(statement.otherwise);
}

/// Drops the computations whose register no statement reads and no outcome holds.
void drop_unused_computations(Thread& thread, const std::vector<Register>& observed);

/// Calls `visit` on each register that a statement or an instruction reads.
template <typename Step, typename Visit>
void for_each_use(Step& step, const Visit& visit) {
  for (auto* operand : {&step.a, &step.b, &step.base, &step.index}) {
    if (operand->is_register()) visit(operand->reg);
  }
}

}  // namespace fenceline::jmm
