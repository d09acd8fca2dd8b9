#pragma once

#include <fmt/format.h>

#include <array>

#include "models/isa/program.h"
#include "sim/input/machine.h"
#include "sim/run/random.h"

namespace fenceline::test {

/// A small program with every kind of instruction, dependency and loop. Its outcome holds all registers and locations.
class RandomProgram {
 public:
  /// In an endless one, the first thread starts with a spin loop that stores.
  explicit RandomProgram(run::Random& random, bool is_endless = false)
      : random_(random), is_endless_(is_endless), stride_(random.percent(50) ? 8 : 64) {
    const bool placed = random.percent(30);
    for (std::uint32_t id = 0; id < kLocations; ++id) {
      program.locations.push_back(
          {std::string(1, static_cast<char>('x' + id)), static_cast<isa::Value>(kBase + stride_ * id), 0, placed});
      program.observations.push_back({program.locations.back().name, -1, id});
    }
    const int threads = random.percent(75) ? 2 : 3;
    for (int index = 0; index < threads; ++index) {
      thread_ = &program.threads.emplace_back(isa::Thread{.name = fmt::format("P{}", index)});
      results_.clear();
      if (is_endless_) add_spin();
      is_endless_ = false;
      for (std::uint64_t left = 2 + random.below(threads == 2 ? 3 : 2); left > 0; --left) add_statement();
      for (const isa::Register reg : results_)
        program.observations.push_back({fmt::format("{}:r{}", index, reg), index, reg});
    }
    // With many locations, the search learns where computed addresses go.
    for (std::uint32_t id = kLocations, end = random.percent(30) ? 70 : 0; id < end; ++id)
      program.locations.push_back({fmt::format("unused{}", id), static_cast<isa::Value>(2 * kBase + 64 * id)});
  }

  /// The same program with a barrier somewhere.
  isa::Program with_barrier() {
    isa::Program fenced = program;
    isa::Thread& thread = fenced.threads[random_.below(fenced.threads.size())];
    const auto at = static_cast<isa::Pc>(random_.below(thread.code.size()));
    for (isa::Instruction& each : thread.code) each.target += each.target > at ? 1 : 0;
    thread.code.insert(thread.code.begin() + at, fence());
    thread.origins.emplace_back();
    return fenced;
  }

  std::string listing() const {
    constexpr std::array kOps{"compute", "select", "branch", "load",  "store", "ll",
                              "sc",      "atomic", "cas",    "fence", "isb"};
    const auto name = [](const isa::Operand& each) {
      return each.is_register() ? fmt::format("r{}", each.reg) : std::to_string(each.constant);
    };
    std::string text = fmt::format("placed {}\n", program.locations[0].placed);
    for (const isa::Thread& thread : program.threads) {
      text += thread.name + '\n';
      for (const isa::Instruction& each : thread.code) {
        text += fmt::format("  {} {}{}{}{}{} f{} r{} <- {} {} [{}+{}] pairs {} to {}\n", &each - thread.code.data(),
                            kOps.at(static_cast<int>(each.op)), each.acquire ? ".acq" : "", each.release ? ".rel" : "",
                            each.strong ? ".sc" : "", each.no_return ? ".void" : "", static_cast<int>(each.function),
                            static_cast<std::int16_t>(each.dst), name(each.a), name(each.b), name(each.base),
                            name(each.index), each.pairs, each.target);
      }
    }
    return text;
  }

  isa::Program program;

 private:
  using Function = isa::Function;
  using Op = isa::Op;
  using Operand = isa::Operand;
  static constexpr std::uint32_t kLocations = 3;
  static constexpr isa::Value kBase = 1024;

  static Operand constant(std::uint64_t value) { return Operand::of_constant(static_cast<isa::Value>(value)); }
  isa::Pc here() const { return static_cast<isa::Pc>(thread_->code.size()); }
  isa::Instruction fence() { return {.op = Op::Fence, .pairs = static_cast<isa::Pairs>(1 + random_.below(15))}; }

  void add(const isa::Instruction& instruction) {
    thread_->code.push_back(instruction);
    thread_->origins.emplace_back();
  }

  Operand compute(isa::Instruction instruction) {
    instruction.dst = static_cast<isa::Register>(thread_->registers.size());
    thread_->registers.push_back(0);
    add(instruction);
    return Operand::of_register(instruction.dst);
  }

  Operand result(const isa::Instruction& instruction) {
    const Operand operand = compute(instruction);
    results_.push_back(operand.reg);
    return operand;
  }

  Operand value(std::uint64_t percent_dependent = 30) {
    if (results_.empty() || !random_.percent(percent_dependent)) return constant(1 + random_.below(2));
    return Operand::of_register(results_[random_.below(results_.size())]);
  }

  isa::Instruction access(Op op) {
    isa::Instruction made{.op = op};
    const std::uint64_t location = random_.percent(85) ? random_.below(2) : 2;
    made.base = constant(kBase + stride_ * location);
    if (const Operand from = value(25); from.is_register() && location < 2) {
      const Operand bit =
          compute({.op = Op::Compute, .function = Function::And, .a = from, .b = constant(random_.below(2))});
      made.index = compute({.op = Op::Compute, .function = Function::Multiply, .a = bit, .b = constant(stride_)});
    }
    made.acquire = made.reads() && random_.percent(15);
    made.release = made.writes() && random_.percent(15);
    made.strong = (made.acquire || made.release) && random_.percent(60);
    if (made.writes()) made.a = value();
    if (op == Op::Atomic) made.function = random_.percent(50) ? Function::Second : Function::Add;
    if (op == Op::CompareAndSwap) made.b = random_.percent(50) ? constant(0) : value();
    return made;
  }

  void add_exclusive_pair() {
    const isa::Pc start = here();
    const isa::Instruction load = access(Op::LoadLinked);
    result(load);
    const Operand status = result({.op = Op::StoreConditional,
                                   .release = random_.percent(15),
                                   .a = value(),
                                   .base = load.base,
                                   .index = load.index});
    if (random_.percent(40))
      add({.op = Op::Branch, .function = Function::NotEqual, .target = start, .a = status, .b = constant(0)});
  }

  void add_spin() {
    isa::Instruction spin = access(random_.percent(70) ? Op::Load : Op::Atomic);
    const Operand busy = constant(random_.below(2));
    spin.function = Function::Second;
    spin.a = busy;
    const isa::Pc start = here();
    while (is_endless_ && here() < start + 2 && random_.percent(70)) {
      add({.op = Op::Store,
           .a = constant(random_.below(3)),
           .base = constant(kBase + stride_ * random_.below(kLocations))});
    }
    const Operand seen = result(spin);
    add({.op = Op::Branch, .function = Function::Equal, .target = start, .a = seen, .b = busy});
  }

  void add_conditional() {
    const isa::Pc branch = here();
    add({.op = Op::Branch, .function = Function::Equal, .a = value(100), .b = constant(random_.below(2))});
    if (random_.percent(20)) add({.op = Op::InstructionBarrier});
    if (random_.percent(70)) add_statement();
    thread_->code[branch].target = here();
  }

  void add_statement() {
    const std::uint64_t kind = random_.below(100);
    if (kind < 30) {
      add(access(Op::Store));
    } else if (kind < 60) {
      result(access(Op::Load));
    } else if (kind < 68) {
      add(fence());
    } else if (kind < 78) {
      result(access(kind < 73 ? Op::Atomic : Op::CompareAndSwap));
    } else if (kind < 83) {
      add_exclusive_pair();
    } else if (kind < 89) {
      add_spin();
    } else if (kind < 96) {
      add_conditional();
    } else {
      result({.op = Op::Select, .a = value(), .b = constant(0), .base = value(100)});
    }
  }

  run::Random& random_;
  bool is_endless_;
  std::uint64_t stride_;
  isa::Thread* thread_ = nullptr;
  std::vector<isa::Register> results_;
};

/// A preset, and `--set` values that change its rules, sizes and protocol.
inline std::pair<std::string, std::vector<std::string>> random_machine(run::Random& random) {
  const auto pick = [&](const auto& all) { return all[random.below(std::size(all))]; };
  const std::string preset =
      pick(std::array{"sc", "x86-tso", "pso", "textbook", "textbook", "armv8", "armv8", "armv8", "riscv"});
  std::vector<std::string> settings;
  const std::uint64_t percent_changed = pick(std::array{0, 0, 10, 30});
  for (std::size_t rule = 0; rule < ordering::kSwitchableRules; ++rule) {
    if (random.percent(percent_changed))
      settings.push_back(fmt::format("rules.{}={}", ordering::kRuleTexts.at(rule).key, random.percent(35)));
  }
  if (random.percent(15)) settings.push_back(fmt::format("core.window={}", 1 + random.below(6)));
  if (random.percent(15)) settings.push_back(fmt::format("store_buffer.entries={}", random.below(3)));
  if (random.percent(15)) settings.push_back(fmt::format("invalidate_queue.entries={}", random.below(3)));
  if (random.percent(30)) settings.push_back(fmt::format("protocol={}", pick(std::array{"msi", "moesi", "dragon"})));
  if (random.percent(20))
    settings.insert(settings.end(), {"cache.ways=1", fmt::format("cache.size={}", 64 << random.below(2))});
  if (random.percent(20)) settings.push_back("cache.misses=1");
  if (random.percent(30)) settings.push_back(fmt::format("noise.cycles={}", 1 + random.below(10)));
  return {preset, settings};
}

}  // namespace fenceline::test
