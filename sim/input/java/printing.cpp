#include <fmt/core.h>

#include <algorithm>

#include "sim/input/java/translator.h"

// Output. Each call that prints keeps its values and its turn in registers, from which the outcome's id is made.
namespace fenceline::input::java {
namespace {

using isa::Function;
using Kind = jmm::Statement::Kind;

/// A Print for each value, or one alone.
jmm::Body outputs_of(const std::vector<Piece>& pieces, int thread) {
  std::string words;
  jmm::Body outputs;
  for (const Piece& piece : pieces) {
    words += piece.text;
    if (piece.kind == Type::Void || piece.thread != thread) continue;
    outputs.push_back({.kind = Kind::Print, .a = Operand::of_register(static_cast<Register>(piece.where))});
  }
  if (outputs.empty()) outputs.push_back({.kind = Kind::Print});
  outputs.front().b = Operand::of_constant(static_cast<Value>(std::hash<std::string>{}(words)));
  return outputs;
}

}  // namespace

bool prints_values(const Node& code, bool at_times) {
  const bool leaves = code.kind == Syntax::Block && code.size() > 0 &&
                      (code.back().kind == Syntax::Break || code.back().kind == Syntax::Return);
  if (leaves || (code.kind == Syntax::If && !at_times)) return false;
  const bool prints = code.callee().starts_with("print") && code.size() == 3 && code[0].text.ends_with("out");
  const auto is_name = [](const Node& it) { return it.kind == Syntax::Name; };
  return (prints && code.back().contains(is_name)) ||
         std::ranges::any_of(code.children, [&](const Node& it) { return prints_values(it, at_times); });
}

void Translator::print(std::vector<Piece> pieces) {
  if (!pieces.empty()) cannot_run_ahead();
  if (out().settling) return text.prints.push_back({std::move(pieces)});
  if (!pieces.empty()) stop_if_exited();
  const auto is_own = [&](const Piece& it) { return it.kind != Type::Void && it.thread == running_->index; };
  std::string shown;
  for (const Piece& piece : pieces) {
    shown += piece.kind == Type::Void ? piece.text
                                      : "{" + (is_own(piece) ? out().thread.registers[piece.where] : "...") + "}";
  }
  shown = fmt::format("print(\"{}\")", one_line(shown));
  for (jmm::Statement& output : outputs_of(pieces, running_->index))
    out().emit(std::move(output), std::exchange(shown, ""));
  if (pieces.empty() || !out().flow.reachable) return;
  wants_unrolling();
  printers_.insert(running_->index);
  if (printers_.size() > 1) heap.establish(knowledge_.prints_from_many_threads);

  const auto unlisted = set_for_now(out().site.book_keeping, true);
  if (kept_loops_.empty()) return text.prints.push_back({std::move(pieces), take_turn(out().new_register("printed"))});

  // Laying passes out is no help where most of them only wait, so there the first lines get registers of their own.
  // A reference cannot be kept so, since the string that it leads to is built again.
  const bool keeps_first = std::ranges::any_of(pieces, is_own) && !prints_values(*kept_loops_.front(), false) &&
                           std::ranges::all_of(pieces, [](const Piece& it) { return it.kind < Type::Null; });
  out().block([&](jmm::Label done) {
    for (int left = keeps_first ? kPrintedPasses : 0; left >= 0; --left) {
      const Register order = out().new_register("printed");
      out().branch({Function::Equal, Operand::of_register(order), {}}, [&] {
        Print made{pieces};
        for (Piece& piece : made.pieces) {
          if (left == 0 || !is_own(piece)) continue;
          piece.where = keep({{piece.kind}, Operand::of_register(static_cast<Register>(piece.where))}, "printed").where;
        }
        made.order = take_turn(order);
        text.prints.push_back(std::move(made));
        out().jump(done);
      });
    }
    text.prints.back().again = keep(Val::constant({Type::Boolean}, 1), "again");
  });
}

/// Puts in `order` how many lines have been printed with this one, or 1 if no other thread prints.
Piece Translator::take_turn(Register order) {
  const Operand one = Operand::of_constant(1);
  if (knowledge_.prints_from_many_threads) {
    const Place count = field_place({}, *library("PrintStream").of->field("lines"), "System.out");
    const Val before =
        access({.kind = Kind::Update, .mode = jmm::Mode::Internal, .function = Function::Add, .a = one}, count);
    out().emit({.function = Function::Add, .dst = order, .a = before.operand, .b = one});
  } else {
    out().emit({.dst = order, .a = one});
  }
  return {"", Type::Int, running_->index, order};
}

}  // namespace fenceline::input::java
