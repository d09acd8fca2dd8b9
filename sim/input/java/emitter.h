#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "models/jmm/program.h"
#include "sim/input/java/heap.h"

namespace fenceline::input::java {

using Code = std::function<void()>;

/// The value of an expression: a constant, or the register that will hold it.
struct Val {
  Type type;
  Operand operand;
  bool fresh = false;             ///< the last statement made it, and nothing else refers to its register
  Object* object = nullptr;       ///< what a register is known to refer to
  Type::Kind boxed = Type::Void;  ///< the small primitive that it is known to be a box of, whatever its type says

  static Val constant(Type type, Value value) { return {std::move(type), Operand::of_constant(value)}; }
  static Val of(const Object& object) { return constant(object.type, object.address); }
  bool is_constant() const { return !operand.is_register(); }
  /// The same value, for a name that stands for it from now on.
  Val named_as(Type declared) const { return {std::move(declared), operand, false, object, boxed}; }
};

/// A comparison of integers that a branch can make.
struct Test {
  isa::Function function = isa::Function::NotEqual;
  Operand a, b;

  Test operator!() const { return {jmm::negation(function), a, b}; }
};

/// What is known at a point of a thread.
struct Flow {
  bool reachable = true;
  std::map<int, Value> locals;                  ///< those that hold a constant
  std::map<Value, std::optional<Value>> cells;  ///< those that this thread has written, and the constant if it is one
  std::set<Register> non_null;

  /// Whether this thread has put this value there, on every way to this point.
  bool knows(Value address, Value value) const { return cells.contains(address) && cells.at(address) == value; }
  /// Keeps what also holds on another way to this point.
  void merge(const Flow& other);
};

/// Thrown where an expression has no value, since the code before it never comes back.
struct Unreachable {};

/// Runs a function when a scope ends.
template <typename Function>
class AtExit {
 public:
  explicit AtExit(Function function) : function_(std::move(function)) {}
  AtExit(const AtExit&) = delete;
  AtExit& operator=(const AtExit&) = delete;
  ~AtExit() { function_(); }

 private:
  Function function_;
};

/// Sets a variable until the end of the scope.
template <typename T, typename U>
[[nodiscard]] auto set_for_now(T& variable, U value) {
  return AtExit(
      [&variable, before = std::exchange(variable, std::move(value))]() mutable { variable = std::move(before); });
}

/// Builds one thread's statements, and works out on the way whatever is constant.
class Emitter {
 public:
  struct Local {
    std::string name;
    Type type;
    Register home = isa::kNoRegister;
    std::optional<Val> alias;  ///< of a parameter that is never assigned
    bool has_initializer = false;
    bool captured = false;  ///< by a lambda
  };

  jmm::Thread thread;
  Flow flow;
  std::vector<Local> locals;
  jmm::Site site;         ///< of the statements that come next
  bool settling = false;  ///< no other thread runs yet, so everything is constant and memory is its initial values
  bool acted = false;     ///< whether anything has been emitted that takes time
  std::size_t emitted = 0;
  int outputs = 0;  ///< values kept for printing

  Emitter() = default;
  Emitter(const Emitter&) = delete;
  Emitter& operator=(const Emitter&) = delete;
  ~Emitter() = default;

  Register new_register(std::string name = "");
  void emit(jmm::Statement statement, std::string place = "", std::vector<Value> touches = {});
  /// Emits a statement with a new `dst`.
  Val emit_value(Type type, jmm::Statement statement, std::string place = "", std::vector<Value> touches = {});
  Val compute(Type type, isa::Function function, Operand a, Operand b = {});
  /// A copy that later assignments leave alone.
  Val snapshot(Val value);
  /// `value != 0`, or the comparison that made it.
  Test test_of(const Val& value) const;

  int declare(std::string name, Type type);
  Register home_of(int local);
  Val load(int local);
  void store(int local, const Val& value);
  /// Has the statement that has just made a fresh value put it in `reg`, if there is such a statement.
  bool redirect(const Val& value, Register reg);
  /// Ends set-up: the locals move into registers.
  void stop_settling();
  /// Emits an assignment ahead of all the thread's code.
  void initialize(Register reg, Value value);

  /// The statements that `code` emits.
  jmm::Body collect(const Code& code);
  void append(jmm::Body body);
  void branch(const Test& test, const Code& then, const Code& otherwise = {});
  /// Finishes an If whose arms are already collected, with the flow at the end of the first; the second's is current.
  void join_arms(const Test& test, jmm::Body then, const Flow& then_flow, jmm::Body otherwise);
  void block(const std::function<void(jmm::Label)>& code);
  /// The caller forgets first what the loop may change.
  void loop(bool counted, const std::function<void(jmm::Label)>& code);
  void jump(jmm::Label label);
  void require_reachable() const;

 private:
  jmm::Body* body_ = &thread.body;
  std::map<jmm::Label, Flow> exits_;
  jmm::Label labels_ = 0;
};

}  // namespace fenceline::input::java
