#pragma once

#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <variant>
#include <vector>

#include "sim/input/java/emitter.h"

// From syntax to jmm::Program. The translator is an interpreter that runs what is constant and emits the rest: methods
// are inlined, each object gets a fixed address, and all that happens before the first thread starts becomes the
// starting state. Its members are defined in the files named below.
namespace fenceline::input::java {

/// Something that can be read and assigned.
struct Place {
  Type type;
  int local = -1;  ///< a local; or else memory, at base + index
  Operand base, index;
  std::vector<Value> touches;
  jmm::Mode mode = jmm::Mode::Plain;
  const Field* field = nullptr;
  std::string text;
};

/// The method that is being inlined.
struct Frame {
  const Class* owner = nullptr;
  std::optional<Val> self;
  Bindings bindings;
  std::vector<std::pair<std::string_view, int>> locals;
  bool in_library() const { return owner != nullptr && owner->library; }
};

/// An enclosing statement that a jump or an exception may leave.
struct Control {
  enum class Kind : std::uint8_t { Loop, Switch, Labeled, Method, Yield, Catch, Finally, Monitor };
  Kind kind = Kind::Loop;
  jmm::Label exit = 0;
  jmm::Label next = 0;  ///< of a loop: where `continue` goes
  const Node* node = nullptr;
  int local = -1;  ///< takes the result, or the exception
  std::vector<Type> caught;
  Frame frame;  ///< of a `finally`
  Code leave;   ///< of a monitor
  Val monitor;
};

struct ByAddress {
  bool operator()(const Object* a, const Object* b) const { return a->address < b->address; }
};

/// One thread, while it is translated.
struct Runner {
  std::string name;
  int index = 0;
  Object* object = nullptr;  ///< its java.lang.Thread
  Code body;
  Emitter out;
  bool is_daemon = false;
  std::set<Object*, ByAddress> starts;
  std::map<Value, int> results;           ///< the local that stands for each result field that only it uses
  std::map<std::string, int> undeclared;  ///< a scenario's locals that are assigned without a declaration
  std::vector<int> outermost;             ///< the locals that its own code declares, outside any call
  jmm::Label end = 0;
};

/// What earlier passes found out about a loop.
enum class LoopPlan : std::uint8_t {
  Keep,    ///< nothing in it gains from unrolling
  Unroll,  ///< it allocates, prints, or uses threads or arrays
  CannotUnroll,
  OneRound,  ///< it starts and joins threads again and again, to provoke a rare outcome
};

/// What lasts from one pass to the next.
struct Knowledge {
  Heap heap;
  std::map<const Node*, LoopPlan> loops;
  std::set<const Class*> late_classes;  ///< those whose initialiser cannot be run ahead of their first use
  bool prints_from_many_threads = false;
  bool threads_are_tasks = false;  ///< whether a Thread is ever held as something else, such as a Runnable
};

/// What is fixed for all passes.
struct Unit {
  std::string file;
  Classes classes{file};
  std::vector<std::string_view> static_imports;
  std::set<std::string_view> assigned_names;  ///< of all that a method other than a constructor may assign
  bool is_scenario = false;
};

struct Translation {
  jmm::Program program;
  OutcomeText text;
};

class Translator {
 public:
  /// Calls `drive` for each pass until one has assumed nothing false. `drive` adds the threads and calls `run_threads`.
  static Translation translate(Unit& unit, const std::function<void(Translator&)>& drive);

  Translator(Unit& unit, Knowledge& knowledge);

  // threads.cpp
  Runner& add_thread(std::string name, Code body, Object* object = nullptr);
  void run_threads();
  Object& thread_object(Runner& runner);
  void join_thread(Object& thread);
  /// Runs `code` as part of the set-up.
  void settle(const Code& code);
  /// Code that puts a condition's truth in register 0, given the values of the names in the registers after it.
  jmm::Thread translate_condition(const Node& condition, const std::vector<std::pair<std::string, Type>>& names);

  // statements.cpp
  void statement(const Node& node);
  void statements(const Node& block, std::size_t first = 0);
  int bind(std::string_view name, const Type& type, const Val& value, bool may_be_assigned = true);
  [[nodiscard]] auto standing_at(const Node& node, std::string_view text) {
    jmm::Site& site = out().site;
    return set_for_now(site, node.line == 0 ? site : jmm::Site{node.line, one_line(text), {}, {}, site.constructs});
  }

  // calls.cpp, objects.cpp, statics.cpp
  Val invoke(const Method& method, const std::optional<Val>& self, std::vector<Val> arguments, const Node& at);
  Val construct(const Type& type, std::vector<Val> arguments, const Node& at);
  Val new_array(const Type& type, Value length, const Node& at);
  Object& statics_of(const Class& which);
  Val evaluate(const Node& expression);

  // memory.cpp
  Place field_place(const Val& object, const Field& field, std::string text);
  Value cell_of(const Object& object, int offset, std::string name, std::string field, const Type& type);
  Value element_cell(const Object& array, Value index);
  /// Where a result field's final value is.
  Piece final_value(const Place& place);
  /// A register that keeps the value to the end.
  Piece keep(const Val& value, std::string name = "");

  [[noreturn]] void refuse(const Node& at, const std::string& cause);
  Emitter& out() { return running_->out; }

  Unit& unit;
  Heap& heap;
  OutcomeText text;
  std::deque<Runner> runners;
  Frame frame;
  std::map<std::string, Place, std::less<>> variables;  ///< a scenario's
  std::map<std::string, Val, std::less<>> constants;    ///< a scenario's arrays, and a copy's index
  std::vector<std::pair<Value, isa::StartingCopy>> starting_copies;

 private:
  struct Restart {};
  struct Loop {
    const Node& node;
    const Node* condition = nullptr;
    std::function<Val()> test;  ///< in place of a condition
    Code body, update;
    int counter = -1;
  };

  Translation finish();
  Type type_of(const Node& type, const Node* declarator = nullptr);
  Type library(std::string_view name) { return unit.classes.library_type(name); }
  [[nodiscard]] auto entering(Control control) {
    controls_.push_back(std::move(control));
    return AtExit([this] { controls_.pop_back(); });
  }
  [[nodiscard]] auto scope() {
    return AtExit([this, size = frame.locals.size()] {
      for (; frame.locals.size() > size; frame.locals.pop_back()) out().flow.locals.erase(frame.locals.back().second);
    });
  }

  // threads.cpp
  void start_thread(Object& thread, const Node& at);
  Runner* runner_of(const Object& thread);
  /// Lets a thread that nothing has started, and nothing else may, end too.
  void give_up_starting(Object& thread);
  Place thread_field(Object& thread, std::string_view name);

  // daemons.cpp
  bool starts_as_daemon(Object& thread, const Node& at);
  /// In a daemon, runs `last` and ends the thread if the JVM has exited. An update is ordered behind earlier reads.
  void stop_if_exited(jmm::Statement::Kind look = jmm::Statement::Kind::Read, const Code& last = {});
  void stop_after_waiting(const Place& word, bool is_lock);
  void exit_after_last_thread();
  Place vm_field(std::string_view name);

  // statements.cpp
  void perform(const Node& expression);
  void declare_locals(const Node& node);
  void assert_statement(const Node& node);
  void if_statement(const Node& node);
  void when(const Node& condition, bool sense, const Code& jump);
  void choose(const Node& condition, const Code& then, const Code& otherwise);
  Val take(int local);

  // switches.cpp
  Val switch_on(const Node& node, bool yields);

  // loops.cpp
  void loop_statement(const Node& node);
  void repeat(const Loop& loop);
  bool unroll(const Loop& loop, jmm::Label exit);
  void one_pass(const Loop& loop, jmm::Label exit, const Code& check);
  void wants_unrolling();
  bool is_in_retry_loop() const;
  [[noreturn]] void plan(const Node& loop, LoopPlan plan);

  // jumps.cpp
  void jump_statement(const Node& node);
  void leave_to(std::size_t depth, const Code& then);
  void try_statement(const Node& node);
  const Control* handler_of(const Type& exception) const;
  void throw_object(Object& exception, const std::string& cause = "");
  /// If it is not caught, `cause` is shown. If it is, the parts of `message` are joined; with none, that is null.
  void raise_if(const Test& test, std::string_view exception, const std::string& cause,
                const std::vector<std::variant<std::string, Val>>& message);
  void require_non_null(const Val& value, std::string_view what);
  Val holds_monitor(const Val& monitor);
  void synchronize(const Val& monitor, const Node& at, const std::string& name, const Code& body);

  // expressions.cpp
  Val initial_value(const Node& node, const Type& type);
  std::vector<Val> evaluate_all(const Node& arguments, std::optional<Val>* receiver = nullptr);
  Val assignment(const Node& node);
  Val increment(const Node& operand, std::string_view sign, bool gives_old);
  Val conditional(const Node& node);
  Type::Kind apparent_kind(const Node& node);
  Val instance_of(const Val& value, const Type& type);
  Val is_one_of(const Val& reference, const std::vector<Object*>& objects);

  // literals.cpp
  Val literal(const Node& node);

  // operators.cpp
  Val unary(const Node& node);
  Val binary(std::string_view sign, Val left, Val right, const Node& at);
  Val convert(Val value, const Type& type, const Node& at, bool cast = false);
  Val convert_primitive(Val value, Type::Kind kind);
  Val box(const Val& value, const Node& at);
  Val unboxed(Val value, const Node& at);

  // names.cpp
  std::optional<Place> find_name(std::string_view name);
  Place place_of(const Node& node, const Type* first_assigned = nullptr);
  const Class* class_named(const Node& node);
  Val enclosing_instance(const Class* wanted, const Node& at);
  std::vector<const Class*> static_imports(std::string_view member);
  Place constant_place(const Val& value);
  Place element_place(const Val& array, const Val& index, std::string text);
  Val length_of(const Val& array);

  // memory.cpp
  std::vector<Object*> targets(const Val& reference);
  Object* known(const Val& reference);
  Val read(const Place& place);
  void write(const Place& place, const Val& value);
  Val access(jmm::Statement statement, const Place& place);
  std::optional<Value> foreseen(const Place& place);
  Val may_be_written(const Place& place);
  int result_local(const Place& place);
  void name_object(const Val& value, std::string_view name, const Place* holder);

  // objects.cpp
  Object& allocate(const Type& type, int bytes, const Node& at, bool matters = true);
  Val new_object(const Node& node);
  Val new_arrays(const Type& type, const std::vector<Value>& lengths, const Node& at);
  void run_constructor(const Class& which, const Val& self, std::vector<Val> arguments, const Node& at);
  void initialize_fields(const Class& which, const Val& object, bool statics);

  // statics.cpp
  /// Its Class object, which holds the static fields. Only `statics_of` initialises them.
  Object& mirror_of(const Class& which);
  void initialize_ahead(const Class& which);
  void initialize_on_first_use(const Class& which, const Object& mirror);
  void run_static_initializers(const Class& which);
  /// Says that an initialiser does something whose time matters.
  void cannot_run_ahead();

  // closures.cpp
  Val function_object(const Node& node);
  std::map<std::string_view, Val> captured_by(const Node& code);
  void capture(Object& object, int offset, const std::map<std::string_view, Val>& values);
  Val captured(const Val& closure, std::string_view name);
  [[noreturn]] void refuse_captured(int local);

  // calls.cpp
  Val call(const Node& node);
  Val call_on(Val receiver, std::string_view name, std::vector<Val> arguments, const Node& at, bool exact = false);
  Val call_function(const Val& function, const Type& result, std::vector<Val> arguments, const Node& at);
  Method overload(const Class& which, std::string_view name, const std::vector<Val>& arguments, const Node& at);
  Bindings bindings_of(const Method& method, const Type& receiver, const std::vector<Val>& arguments);
  std::vector<Val> converted(const Method& method, const Bindings& bindings, std::vector<Val> arguments,
                             const Node& at);
  Val inline_body(const Node& body, const Type& result, const std::function<void(const Code&)>& around);
  void bind_parameters(const Node& parameters, const Node* body, const std::vector<Val>& arguments);
  /// Runs `code` with the reference known to be each of the objects that it may be.
  void for_each_target(const Val& reference, const std::function<void(Object&)>& code);

  // atomics.cpp
  std::optional<Val> access_method(std::string_view name, Place place, std::vector<Val> arguments, const Node& at);
  std::optional<Val> variable_call(const Node& node);
  Val handle_call(const Val& handle, std::string_view name, std::vector<Val> arguments, const Node& at);
  bool barrier(std::string_view name);

  // natives.cpp, strings.cpp
  Val native(const Method& method, const std::optional<Val>& self, const std::vector<Val>& arguments, const Node& at);
  std::optional<Val> class_native(std::string_view name, const Val& self, const Node& at);
  Val string(const std::string& literal) { return Val::of(heap.intern(literal, library("String"))); }
  std::string literal_of(const Val& string, const Node& at);
  void append_text(std::vector<Piece>& pieces, Val value, const Node& at, const std::string& format = "");
  /// The same without calling `toString`.
  void append_as_it_is(std::vector<Piece>& pieces, const Val& value, const std::string& format = "");
  std::vector<Piece> format(const std::vector<Val>& arguments, const Node& at);
  Val string_of(std::vector<Piece> pieces, const Node& at);
  Val copy_of_string(const Val& original, const Node& at);
  /// A reference that is the same for strings with the same text.
  Val interned(Val value, const Node& at);

  // printing.cpp
  void print(std::vector<Piece> pieces);
  Piece take_turn(Register order);

  Knowledge& knowledge_;
  Runner set_up_;
  Runner* running_ = &set_up_;
  std::vector<Control> controls_;
  std::vector<const Node*> kept_loops_;  ///< around the code being emitted
  std::map<const Class*, Object*> statics_;
  std::set<const Class*> used_classes_;
  std::set<const Class*> initializing_late_;
  const Class* running_ahead_ = nullptr;  ///< the class whose initialiser is run as set-up, though threads have started
  std::set<const Object*> made_ahead_;    ///< by that initialiser
  std::set<const Node*> dispatched_;      ///< the library's virtual methods, or their lambdas, that are being inlined
  std::string subject_;                   ///< the receiver of the library method that the user called
  std::set<int> printers_;
  bool has_daemon_to_stop_ = false;
  std::map<Value, Value> awaited_by_daemons_;  ///< the value that ends the wait, by address
  int depth_ = 0;
  int nesting_ = 0;
  int initializing_ = 0;
  int threads_named_ = 0;
  int joins_ = 0;
  std::size_t steps_ = 0;
};

/// How many passes of a loop of unknown length have what they print shown in full.
inline constexpr int kPrintedPasses = 4;
/// Whether the code prints more than fixed text, other than on the way out and, unless `at_times`, under an `if`.
bool prints_values(const Node& code, bool at_times);

/// Whether the code assigns to, increments or decrements something of this name.
bool assigns(const Node& code, std::string_view name);
/// The name of the variable or field that this node assigns to, if it does.
std::string_view assigned_name(const Node& node);

}  // namespace fenceline::input::java
