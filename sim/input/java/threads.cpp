#include <fmt/core.h>

#include "sim/input/error.h"
#include "sim/input/java/translator.h"

namespace fenceline::input::java {
namespace {

using isa::Function;
using jmm::Mode;
using Kind = jmm::Statement::Kind;

// The values of Thread.started.
constexpr Value kStarted = 1;
constexpr Value kNeverStarted = 2;  // its starter has ended without starting it

}  // namespace

Runner& Translator::add_thread(std::string name, Code body, Object* object) {
  if (runners.size() == isa::kMaxThreads)
    refuse({}, fmt::format("more than the limit of {} threads", isa::kMaxThreads));
  Runner& runner = runners.emplace_back();
  runner.name = std::move(name);
  runner.index = static_cast<int>(runners.size() - 1);
  runner.object = object;
  runner.body = std::move(body);
  runner.out.site = out().site;
  runner.out.site.constructs = false;
  return runner;
}

Place Translator::thread_field(Object& thread, std::string_view name) {
  return field_place(Val::of(thread), *library("Thread").of->field(name), thread.name.empty() ? "thread" : thread.name);
}

void Translator::run_threads() {
  // Starting a thread adds a runner.
  for (std::size_t i = 0; i < runners.size(); ++i) {
    Runner& runner = runners[i];
    const auto running = set_for_now(running_, &runner);
    const auto fresh = set_for_now(frame, Frame{});
    Emitter& code = runner.out;
    code.block([&](jmm::Label skip) {
      if (runner.object != nullptr && runner.object->started && !runner.object->at_once) {
        const Val state = access({.kind = Kind::Await, .mode = Mode::Started}, thread_field(*runner.object, "started"));
        const Cell& flag = heap.cell(thread_field(*runner.object, "started").touches.front());
        if (flag.frozen != kStarted) {
          code.branch({Function::Equal, state.operand, Operand::of_constant(kNeverStarted)}, [&] { code.jump(skip); });
        }
      }
      runner.end = skip;
      runner.body();
    });
    code.stop_settling();
    if (!code.flow.reachable) continue;  // it always fails, or never ends
    for (Object* child : runner.starts) give_up_starting(*child);
    if (runner.object != nullptr && runner.object->joined) {
      code.site.source = "(the thread ends)";
      access({.kind = Kind::Write, .mode = Mode::End, .a = Operand::of_constant(1)},
             thread_field(*runner.object, "ended"));
    }
  }
  exit_after_last_thread();
}

void Translator::give_up_starting(Object& thread) {
  const Place flag = thread_field(thread, "started");
  if (out().flow.knows(flag.touches.front(), kStarted)) {
    heap.cell(flag.touches.front()).frozen = kStarted;
    return;
  }
  const Code if_not_started = [&] {
    const Val state = access({.kind = Kind::Read, .mode = Mode::Internal}, flag);
    out().branch({Function::Equal, state.operand, {}}, [&] {
      access({.kind = Kind::Write, .mode = Mode::Start, .a = Operand::of_constant(kNeverStarted)}, flag);
    });
  };
  if (!thread.contested) return if_not_started();
  const Val starters =
      access({.kind = Kind::Update, .mode = Mode::Volatile, .function = Function::Add, .a = Operand::of_constant(-1)},
             thread_field(thread, "starters"));
  out().branch({Function::Equal, starters.operand, Operand::of_constant(1)}, if_not_started);
}

Runner* Translator::runner_of(const Object& thread) {
  const auto found = std::ranges::find(runners, &thread, &Runner::object);
  return found == runners.end() ? nullptr : &*found;
}

Object& Translator::thread_object(Runner& runner) {
  if (runner.object == nullptr) {
    settle([&] {
      runner.object = known(construct(library("Thread"), {string(runner.name)}, *library("Thread").of->node));
    });
    runner.object->name = runner.name;
    runner.object->started = runner.object->at_once = true;
    heap.cell(thread_field(*runner.object, "started").touches.front()).initial = kStarted;
    heap.cell(thread_field(*runner.object, "claimed").touches.front()).initial = 1;
  }
  return *runner.object;
}

void Translator::start_thread(Object& thread, const Node& at) {
  if (initializing_ > 0 || running_ == &set_up_)
    refuse(at, "a thread cannot be started by a static initialiser or a test's set-up");
  wants_unrolling();
  if (!kept_loops_.empty()) {
    const auto joins = [](const Node& node) { return node.callee() == "join"; };
    const Node& loop = *kept_loops_.front();
    if (loop.contains(joins) && knowledge_.loops[&loop] != LoopPlan::OneRound) plan(loop, LoopPlan::OneRound);
    refuse(at,
           fmt::format("a loop that starts threads must run a known number of times, at most {}", isa::kMaxThreads));
  }
  const Place flag = thread_field(thread, "started");
  const Value address = flag.touches.front();
  const auto twice = Operand::of_constant(out().flow.knows(address, kStarted) ? 1 : 0);
  raise_if({Function::NotEqual, twice, {}}, "IllegalThreadStateException", "", {});
  out().stop_settling();
  out().flow.cells[address] = kStarted;
  heap.establish(thread.started);

  const Runner* earlier = runner_of(thread);
  if (earlier != nullptr) heap.establish(thread.contested);
  const bool is_sure = thread.at_once || heap.cell(address).frozen == kStarted;
  const bool is_late = earlier != nullptr && earlier->index <= running_->index;
  if (is_late && !is_sure && earlier != running_)
    refuse(at, "this thread's `start` is called here, and elsewhere under a condition that only the run decides");
  if (thread.contested) {
    const Place claim = thread_field(thread, "claimed");
    const Val before = access(
        {.kind = Kind::Update, .mode = Mode::Volatile, .function = Function::Second, .a = Operand::of_constant(1)},
        claim);
    if (!is_late && running_->starts.insert(&thread).second)
      ++heap.cell(thread_field(thread, "starters").touches.front()).initial;
    raise_if({Function::NotEqual, before.operand, {}}, "IllegalThreadStateException", "", {});
  }

  if (earlier == nullptr) {
    const bool at_once = !out().acted;
    if (thread.at_once != at_once) heap.establish(thread.at_once = false);
    thread.at_once = at_once;
    const Object* name = heap.at(heap.cell(thread_field(thread, "name").touches.front()).initial);
    const std::string given = name == nullptr ? "thread" : name->literal().value_or("thread");
    const auto run = [this, &thread, &at] { call_on(Val::of(thread), "run", {}, at); };
    const bool is_daemon = starts_as_daemon(thread, at);
    add_thread(given.starts_with("Thread-") && !thread.name.empty() ? thread.name : given, run, &thread).is_daemon =
        is_daemon;
    if (!at_once) running_->starts.insert(&thread);
  }
  if (thread.at_once) {
    heap.cell(address).initial = kStarted;
  } else {
    access({.kind = Kind::Write, .mode = Mode::Start, .a = Operand::of_constant(kStarted)}, flag);
  }
}

void Translator::join_thread(Object& thread) {
  wants_unrolling();
  ++joins_;
  // A thread that has not started is joined at once.
  if (!thread.started || out().settling) return;
  heap.establish(thread.joined);
  const Place flag = thread_field(thread, "started");
  const bool certain = thread.at_once || out().flow.knows(flag.touches.front(), kStarted);
  const Operand state =
      certain ? Operand::of_constant(kStarted) : access({.kind = Kind::Read, .mode = Mode::Internal}, flag).operand;
  out().branch({Function::Equal, state, Operand::of_constant(kStarted)},
               [&] { access({.kind = Kind::Await, .mode = Mode::Join}, thread_field(thread, "ended")); });
}

void Translator::settle(const Code& code) {
  const auto settling = set_for_now(out().settling, true);
  const auto outside_loops = set_for_now(kept_loops_, std::vector<const Node*>{});
  const auto outside_handlers = set_for_now(controls_, std::vector<Control>{});
  const jmm::Body left = out().collect(code);
  jmm::for_each_statement(left, [&](const jmm::Statement& statement) {
    if (statement.kind == Kind::Break || statement.kind == Kind::Block) return;
    const std::string cause =
        statement.kind == Kind::Fail ? "throws " + statement.site->place : "does not come to an end";
    throw Error(unit.file, statement.site->line, "before any thread starts, this " + cause);
  });
}

jmm::Thread Translator::translate_condition(const Node& condition,
                                            const std::vector<std::pair<std::string, Type>>& names) {
  out().settling = false;
  const Register truth = out().new_register();
  for (const auto& [name, type] : names) constants[name] = {type, Operand::of_register(out().new_register())};
  out().thread.body = out().collect(
      [&] { out().emit({.dst = truth, .a = convert(evaluate(condition), {Type::Boolean}, condition).operand}); });
  jmm::for_each_statement(out().thread.body, [&](const jmm::Statement& it) {
    if (it.accesses() || it.kind == Kind::Loop)
      refuse(condition, "a condition can only compute with the outcome's values");
  });
  return std::move(out().thread);
}

}  // namespace fenceline::input::java
