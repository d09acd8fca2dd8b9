#include <fmt/core.h>

#include <algorithm>

#include "sim/input/java/translator.h"

namespace fenceline::input::java {
namespace {

constexpr int kMaxUnrolled = 64;
constexpr int kMaxRounds = 4;  // of a loop that starts and joins threads
constexpr std::size_t kMaxUnrolledSteps = 2000;

/// Whether it has the form `for (int i = ...; i < bound; i++)`, and nothing else in it assigns a name in that test.
bool is_counted(const Node& loop) {
  if (loop.kind != Syntax::For) return loop.kind == Syntax::ForEach;
  if (loop[0].find(Syntax::Variables) == nullptr || loop[1].size() != 1 || loop[2].size() != 1) return false;
  const Node& test = loop[1][0];
  const Node& step = loop[2][0][0];
  return test.kind == Syntax::Binary && test[1].text.starts_with('<') && assigned_name(step) == test[0].text &&
         step.text.find("++") != std::string_view::npos &&
         (test[2].kind == Syntax::Number || test[2].kind == Syntax::Name) && !assigns(loop.back(), test[0].text) &&
         !assigns(loop.back(), test[2].text);
}

bool is_compare_and_set(const Node& call) { return call.callee().find("ompareAndSet") != std::string_view::npos; }

/// Whether it ends as soon as a compare-and-set succeeds.
bool is_retry_loop(const Node& loop) {
  const Node& test = loop[loop.kind == Syntax::Do ? 1 : 0];
  if (test.kind == Syntax::Prefix && test[0].text == "!" && is_compare_and_set(test[1])) return true;
  return loop.contains([](const Node& it) {
    if (it.kind != Syntax::If || !is_compare_and_set(it[0])) return false;
    const Node& last = it[1].kind == Syntax::Block && it[1].size() > 0 ? it[1].back() : it[1];
    return last.kind == Syntax::Return || last.kind == Syntax::Break;
  });
}

}  // namespace

void Translator::loop_statement(const Node& node) {
  const auto locals = scope();
  Loop loop{node};
  loop.body = [&] { statement(node.kind == Syntax::Do ? node[0] : node.back()); };
  if (node.kind == Syntax::While || node.kind == Syntax::Do) {
    loop.condition = &node[node.kind == Syntax::Do ? 1 : 0];
    return repeat(loop);
  }
  if (node.kind == Syntax::For) {
    // The heading stays the source of its three parts.
    const auto part = [&](const Node& block) {
      for (const Node& each : block.children) each.kind == Syntax::Variables ? declare_locals(each) : perform(each[0]);
    };
    const std::size_t outermost = running_->outermost.size();
    part(node[0]);
    if (!unit.is_scenario) running_->outermost.resize(outermost);
    loop.condition = node[1].children.empty() ? nullptr : &node[1][0];
    loop.update = [&] { part(node[2]); };
    return repeat(loop);
  }

  const Val array = out().snapshot(evaluate(node[1]));
  const bool is_list = array.type.of != nullptr && array.type.of->extends(library("List").of);
  if (array.type.kind != Type::Array && !is_list)
    refuse(node, "a `for` with a colon runs over arrays and lists only, not " + array.type.name());
  const auto subject = set_for_now(subject_, frame.in_library() ? subject_ : one_line(node[1].text));
  require_non_null(array, node[1].text);
  const Val length = out().snapshot(is_list ? call_on(array, "size", {}, node) : length_of(array));
  const Type integer{Type::Int};
  loop.counter = bind("", integer, Val::constant(integer, 0));
  loop.test = [&] {
    const Val end = is_list ? call_on(array, "size", {}, node) : length;
    return out().compute({Type::Boolean}, isa::Function::Less, out().load(loop.counter).operand, end.operand);
  };
  loop.update = [&] {
    out().store(loop.counter, binary("+", out().load(loop.counter), Val::constant(integer, 1), node));
  };
  loop.body = [&] {
    const auto element = scope();
    const Node& declared = *node[0].find(Syntax::Type);
    Val value = is_list ? call_on(array, "$next", {out().load(loop.counter), length}, node)
                        : read(element_place(array, out().load(loop.counter), one_line(node[1].text) + "[]"));
    if (declared.text != "var") value = convert(value, type_of(declared, &node[0]), node);
    bind(node[0].name(), value.type, value);
    statement(node.back());
  };
  repeat(loop);
}

void Translator::one_pass(const Loop& loop, jmm::Label exit, const Code& check) {
  if (loop.node.kind != Syntax::Do) check();
  out().block([&](jmm::Label next) {
    const auto inside = entering({Control::Kind::Loop, exit, next, &loop.node});
    loop.body();
  });
  if (loop.update && out().flow.reachable) loop.update();
  if (loop.node.kind == Syntax::Do && out().flow.reachable) check();
}

void Translator::repeat(const Loop& loop) {
  const auto check = [&](jmm::Label exit) {
    const Code leave = [&] { out().jump(exit); };
    if (loop.condition != nullptr) when(*loop.condition, false, leave);
    if (loop.test) out().branch(!out().test_of(loop.test()), leave);
  };
  out().block([&](jmm::Label done) {
    if (knowledge_.loops[&loop.node] == LoopPlan::OneRound) {
      one_pass(loop, done, [&] { check(done); });
      if (!out().flow.reachable) return;
      print({{fmt::format("(and so on: only one round of the loop at line {} is run)\n", loop.node.line)}});
      out().jump(running_->end);
      return;
    }
    if (unroll(loop, done)) return;
    // Only the last of a loop's printed values can be kept, so its first passes are laid out one by one.
    for (int pass = 0;
         pass < kPrintedPasses && kept_loops_.empty() && prints_values(loop.node, true) && out().flow.reachable;
         ++pass) {
      one_pass(loop, done, [&] { check(done); });
    }

    const auto forget = [&](int local) {
      out().flow.locals.erase(local);
      out().flow.non_null.erase(out().locals[local].home);
    };
    for (const auto& [name, local] : frame.locals) {
      if (local == loop.counter || (!name.empty() && assigns(loop.node, name))) forget(local);
    }
    for (const auto& [name, local] : running_->undeclared) {
      if (assigns(loop.node, name)) forget(local);
    }
    for (const auto& [address, local] : running_->results) forget(local);
    kept_loops_.push_back(&loop.node);
    const AtExit left([&] { kept_loops_.pop_back(); });
    const bool counted = is_counted(loop.node);
    out().loop(counted, [&](jmm::Label exit) {
      one_pass(loop, exit, [&] { check(exit); });
      if (!counted) stop_if_exited();
    });
  });
}

/// Emits passes one after another, as long as set-up lasts or the plan says so. Returns whether the loop has ended.
bool Translator::unroll(const Loop& loop, jmm::Label exit) {
  const bool endless = !loop.test && (loop.condition == nullptr || loop.condition->text == "true");
  const bool began_in_set_up = out().settling;
  const std::size_t threads = runners.size();
  const int joins = joins_;
  const auto give_up = [&] {
    plan(loop.node, runners.size() > threads && joins_ > joins ? LoopPlan::OneRound : LoopPlan::CannotUnroll);
  };
  const auto check = [&] {
    if (endless) return;
    const Val holds = loop.test ? loop.test() : convert(evaluate(*loop.condition), {Type::Boolean}, *loop.condition);
    if (!holds.is_constant() && knowledge_.loops[&loop.node] != LoopPlan::CannotUnroll) give_up();
    out().branch(!out().test_of(holds), [&] { out().jump(exit); });
  };
  for (int passes = 0; out().flow.reachable; passes += out().settling ? 0 : 1) {
    const LoopPlan planned = knowledge_.loops[&loop.node];
    const bool wanted = planned == LoopPlan::Unroll || (planned == LoopPlan::Keep && began_in_set_up);
    if (!out().settling && !wanted) return false;
    const bool repeats_threads = runners.size() > threads && joins_ > joins && passes > kMaxRounds;
    const bool too_long = passes > kMaxUnrolled || (passes > 0 && out().emitted > kMaxUnrolledSteps);
    if (!out().settling && (endless || repeats_threads || too_long)) give_up();
    one_pass(loop, exit, check);
  }
  return true;
}

void Translator::wants_unrolling() {
  for (const Node* loop : kept_loops_) {
    if (knowledge_.loops[loop] == LoopPlan::Keep) plan(*loop, LoopPlan::Unroll);
  }
}

/// A failed pass has published nothing, so the next may use the same objects again.
bool Translator::is_in_retry_loop() const { return kept_loops_.size() == 1 && is_retry_loop(*kept_loops_.front()); }

void Translator::plan(const Node& loop, LoopPlan plan) {
  knowledge_.loops[&loop] = plan;
  throw Restart{};
}

}  // namespace fenceline::input::java
