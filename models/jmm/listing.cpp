#include "models/jmm/listing.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "models/jmm/counters.h"
#include "models/jmm/spelling.h"

namespace fenceline::jmm {
namespace {

using isa::Function;
using Kind = Statement::Kind;

/// How the constants that meet a value are written.
enum class Sort : std::uint8_t { Number, Boolean, Reference };

std::string_view suffix_of(Mode mode) {
  switch (mode) {
    case Mode::Opaque: return "Opaque";
    case Mode::Acquire: return "Acquire";
    case Mode::Release: return "Release";
    default: return "";
  }
}

class Lister {
 public:
  Lister(const Program& program, const Thread& thread, const std::vector<Register>& observed)
      : program_(program), speller_(program, thread.registers), mentions_(thread.registers.size()) {
    for (const Register reg : observed) mentions_[reg] += 2;
    for_each_statement(thread.body, [&](const Statement& it) {
      for_each_use(it, [&](Register reg) { ++mentions_[reg]; });
      if (it.dst == isa::kNoRegister) return;
      mentions_[it.dst] += thread.registers[it.dst].empty() ? 1 : 2;
      if (const Sort sort = sort_of(it); sort != Sort::Number) sorts_[it.dst] = sort;
    });
  }

  void list(const Body& body, std::size_t first = 0) {
    for (std::size_t i = first; i < body.size(); ++i) {
      const Statement& it = body[i];
      if (it.site->book_keeping) continue;
      if (is_inlined(body, i)) {
        inline_value(it);
      } else if (it.kind == Kind::If) {
        list_if(it);
      } else if (it.kind == Kind::Loop || it.kind == Kind::Block) {
        list_block(it);
      } else if (const std::string text = simple(it); !text.empty()) {
        add(it, text + ";");
      }
    }
  }

  std::vector<ListingLine> lines;

 private:
  /// Whether it makes a temporary whose one use follows with nothing but other such temporaries between.
  bool is_inlined(const Body& body, std::size_t index) const {
    const auto is_temporary = [&](const Statement& it) { return it.dst != isa::kNoRegister && mentions_[it.dst] == 2; };
    if (!is_temporary(body[index])) return false;
    const Operand made = Operand::of_register(body[index].dst);
    if (index + 1 < body.size() && (body[index + 1].a == made || body[index + 1].b == made)) return true;
    return index + 2 < body.size() && is_temporary(body[index + 1]) && body[index + 2].a == made &&
           body[index + 2].b == Operand::of_register(body[index + 1].dst);
  }

  Sort sort_of(Operand operand) const { return sorts_.contains(operand.reg) ? sorts_.at(operand.reg) : Sort::Number; }
  Sort sort_of(const Statement& it) const {
    if (it.accesses() && !it.site->touches.empty()) {
      const Field& field = program_.field_at(it.site->touches.front());
      return field.reference ? Sort::Reference : field.boolean ? Sort::Boolean : Sort::Number;
    }
    return is_comparison(it.function) ? Sort::Boolean : it.is_move() ? sort_of(it.a) : Sort::Number;
  }

  std::string value(Operand operand, Sort sort) {
    if (inlined_.contains(operand.reg)) return inlined_.at(operand.reg);
    if (operand.is_register() || sort == Sort::Number) return speller_.value(operand);
    if (sort == Sort::Boolean) return operand.constant != 0 ? "true" : "false";
    return operand.constant == 0 ? "null" : speller_.value(operand);
  }

  std::string operation(Function function, const Statement& it) {
    const Sort sort = it.is_move() ? sort_of(Operand::of_register(it.dst)) : sort_of(it.a);
    const bool tests = function == Function::Equal || function == Function::NotEqual;
    if (tests && sort == Sort::Boolean && it.b == Operand{}) {
      return (function == Function::Equal ? "!" : "") + value(it.a, sort);
    }
    const auto spelt = [&](Operand operand) {
      return operand.is_register() || tests || it.is_move() ? value(operand, sort)
                                                            : speller_.operand(function, operand);
    };
    const std::string left = spelt(it.a);
    return operation_text(function, it.type, left, spelt(it.b));
  }

  std::string place(const Statement& it) {
    if (it.has_fixed_address()) return speller_.address(it.base, it.index);
    const std::string& name = program_.data.locations[program_.data.location_at(it.site->touches.at(0))].name;
    return name.ends_with(']') ? it.site->place : speller_.value(it.base) + "." + name.substr(name.rfind('.') + 1);
  }

  std::string expression(const Statement& it) {
    if (it.kind == Kind::Compute && it.site->place == kAnyValue) return std::string(kAnyValue);
    if (it.kind == Kind::Compute) return operation(it.function, it);
    if (it.kind == Kind::Await) return it.mode == Mode::Join ? it.site->place + ".join()" : "awaitStart()";
    if (it.site->touches.empty()) return it.site->place;
    const std::string_view suffix = suffix_of(it.mode);
    const std::string given = value(it.a, sort_of(it));
    const auto call = [&](std::string_view method, const std::string& arguments) {
      return fmt::format("{}{}({}{}{})", method, suffix, place(it), arguments.empty() ? "" : ", ", arguments);
    };
    switch (it.kind) {
      case Kind::Read: return suffix.empty() ? place(it) : call("get", "");
      case Kind::Write: return suffix.empty() ? place(it) + " = " + given : call("set", given);
      case Kind::CompareAndSwap: return call("compareAndExchange", value(it.b, sort_of(it)) + ", " + given);
      case Kind::LoadLinked: return fmt::format("loadLinked({})", place(it));
      case Kind::StoreConditional: return fmt::format("failsToStore({}, {})", place(it), given);
      default: break;
    }
    if (it.function == Function::Second) return call("getAndSet", given);
    return it.function == Function::Add
               ? call("getAndAdd", given)
               : call("getAndUpdate", "v -> " + operation_text(it.function, it.type, "v", given));
  }

  std::string simple(const Statement& it) {
    const std::string& name = it.site->place;
    if (it.mode == Mode::End) return "";
    if (it.mode == Mode::MonitorExit) return fmt::format("unlock({})", name);
    if (it.mode == Mode::Start) return name + ".start()";
    switch (it.kind) {
      case Kind::Lock: return fmt::format("lock({})", name);
      case Kind::Barrier: return barrier_name(it.pairs);
      case Kind::Freeze: return fmt::format("freeze({})", speller_.value(it.base));
      case Kind::Print: return name;
      case Kind::Delay: return "pause()";
      case Kind::Fail: return "throw " + name.substr(0, name.find(':'));
      case Kind::Break: return it.label == loop_ ? "break" : fmt::format("break L{}", it.label);
      default: break;
    }
    const std::string text = expression(it);
    return it.dst == isa::kNoRegister || mentions_[it.dst] == 1 ? text : speller_.name(it.dst) + " = " + text;
  }

  void list_if(const Statement& it) {
    const bool swapped = it.body.empty();
    add(it, fmt::format("if ({}) {{", operation(swapped ? negation(it.function) : it.function, it)));
    list_inside(swapped ? it.otherwise : it.body);
    if (!swapped && !it.otherwise.empty()) {
      lines.push_back({0, indentation_ + "} else {"});
      list_inside(it.otherwise);
    }
    close();
  }

  void list_block(const Statement& it) {
    const Label outer = it.kind == Kind::Loop ? std::exchange(loop_, it.label) : loop_;
    const auto is_left_from_within = [&](const Statement& inner) {
      return &inner != &it && inner.kind == Kind::Loop && any_within(inner, [&](const Statement& each) {
        return each.kind == Kind::Break && each.label == it.label;
      });
    };
    const bool labelled = it.kind == Kind::Block || any_within(it, is_left_from_within);
    std::string heading = labelled ? fmt::format("L{}: ", it.label) : "";

    // A loop that begins by leaving on a condition is a `while`.
    std::size_t test = 0;
    while (test < it.body.size() && is_inlined(it.body, test)) ++test;
    const Statement* exit = test < it.body.size() ? &it.body[test] : nullptr;
    const bool tests_first = it.kind == Kind::Loop && exit != nullptr && exit->kind == Kind::If &&
                             exit->otherwise.empty() && exit->body.size() == 1 && exit->body[0].kind == Kind::Break &&
                             exit->body[0].label == it.label;
    for (std::size_t i = 0; tests_first && i < test; ++i) inline_value(it.body[i]);
    if (it.kind == Kind::Loop) {
      heading += fmt::format("while ({}) ", tests_first ? operation(negation(exit->function), *exit) : "true");
    }
    add(it, heading + "{");
    list_inside(it.body, tests_first ? test + 1 : 0);
    close();
    loop_ = outer;
  }

  void inline_value(const Statement& it) {
    const std::string text = expression(it);
    inlined_[it.dst] = it.kind == Kind::Compute && text.find(' ') != std::string::npos ? "(" + text + ")" : text;
  }

  void list_inside(const Body& body, std::size_t first = 0) {
    indentation_ += "  ";
    list(body, first);
    indentation_.resize(indentation_.size() - 2);
  }

  void add(const Statement& from, const std::string& text) { lines.push_back({from.site->line, indentation_ + text}); }

  void close() {
    if (lines.back().text.ends_with('{')) {
      lines.back().text += '}';
    } else {
      lines.push_back({0, indentation_ + "}"});
    }
  }

  const Program& program_;
  Speller speller_;
  std::vector<int> mentions_;  ///< of each register; a named one counts for more, so that it is never inlined
  std::map<Register, Sort> sorts_;
  std::map<Register, std::string> inlined_;
  std::string indentation_;
  Label loop_ = -1;
};

}  // namespace

std::vector<ListingLine> listing_of(const Program& program, std::size_t thread_index, Thread thread) {
  const std::vector<Register> observed = observed_registers(program, thread_index);
  drop_unused_computations(thread, observed);
  Lister lister(program, thread, observed);
  lister.list(thread.body);
  return std::move(lister.lines);
}

}  // namespace fenceline::jmm
