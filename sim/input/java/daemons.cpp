#include "sim/input/java/translator.h"

// Daemon threads. The JVM exits once all other threads have ended, and a daemon may have got any distance by then. So
// it looks for the exit wherever going on would show: before it prints or fails, in a loop, and after a wait.
namespace fenceline::input::java {

using isa::Function;
using jmm::Mode;
using Kind = jmm::Statement::Kind;

Place Translator::vm_field(std::string_view name) {
  return field_place({}, *library("Vm").of->field(name), "JVM." + std::string(name));
}

bool Translator::starts_as_daemon(Object& thread, const Node& at) {
  const auto inside = set_for_now(frame, Frame{library("Thread").of});
  const std::optional<Value> is_daemon = foreseen(thread_field(thread, "daemon"));
  if (!is_daemon) refuse(at, "whether a thread is a daemon must be known before the program runs");
  if (running_->is_daemon && *is_daemon == 0)
    refuse(at, "a daemon that starts a thread which is no daemon is not in the Java that fenceline runs");
  return *is_daemon != 0;
}

void Translator::stop_if_exited(Kind look, const Code& last) {
  if (!running_->is_daemon || out().settling || !out().flow.reachable) return;
  has_daemon_to_stop_ = true;
  const auto here = set_for_now(out().site, jmm::Site{out().site.line, "(a daemon stops if the JVM has exited)"});
  const bool only_reads = look == Kind::Read;
  // The library's loops wait, and the user's spin.
  const Val left = access({.kind = look,
                           .mode = only_reads ? Mode::Internal : Mode::Volatile,
                           .function = only_reads ? Function::First : Function::Or,
                           .blocks = only_reads && frame.in_library()},
                          vm_field("running"));
  out().branch({Function::Equal, left.operand, {}}, [&] {
    if (last) last();
    out().jump(running_->end);
  });
}

void Translator::stop_after_waiting(const Place& word, bool is_lock) {
  if (!running_->is_daemon) return;
  for (const Value address : word.touches) awaited_by_daemons_[address] = is_lock ? 0 : 1;
  stop_if_exited(Kind::Read, [&] {
    if (is_lock) access({.kind = Kind::Write, .mode = Mode::MonitorExit}, word);
  });
}

/// The last thread to end also ends every daemon's wait, so that it comes to look.
void Translator::exit_after_last_thread() {
  if (!has_daemon_to_stop_) return;
  for (Runner& runner : runners) {
    if (runner.is_daemon) continue;
    const auto running = set_for_now(running_, &runner);
    const Place count = vm_field("running");
    ++heap.cell(count.touches.front()).initial;
    if (!out().flow.reachable) continue;
    out().site.source = "(the JVM exits with its last thread)";
    const Val before =
        access({.kind = Kind::Update, .mode = Mode::Volatile, .function = Function::Add, .a = Operand::of_constant(-1)},
               count);
    if (awaited_by_daemons_.empty()) continue;
    out().branch({Function::Equal, before.operand, Operand::of_constant(1)}, [&] {
      for (const auto& [address, value] : awaited_by_daemons_) {
        const Cell& cell = heap.cell(address);
        access({.kind = Kind::Write, .mode = Mode::MonitorExit, .a = Operand::of_constant(value)},
               {.type = cell.type, .base = Operand::of_constant(address), .touches = {address}, .text = cell.name});
      }
    });
  }
}

}  // namespace fenceline::input::java
