#include "models/jmm/lower.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "models/jmm/atomics.h"
#include "models/jmm/cookbook.h"
#include "models/jmm/spelling.h"

namespace fenceline::jmm {
namespace {

using isa::Op;
using isa::Pairs;

Pairs free_pairs(const Target& target) {
  Pairs free = 0;
  for (std::size_t i = 0; i < target.barriers.size(); ++i) {
    if (target.barriers.at(i).pairs == 0) free |= 1 << i;
  }
  return free;
}

/// A row, and the steps that it has come to so far.
struct Item {
  Row row;
  std::vector<Step> steps;
  Pairs needed = 0;
  bool orders_all = false;  ///< an atomic instruction that is a barrier too

  bool is_barrier() const { return row.barrier != 0; }
  template <typename Test>
  bool any_step(const Test& test) const {
    return std::any_of(steps.begin(), steps.end(), test);
  }
  bool changes_flow() const {
    return any_step([](const Step& step) { return step.is_label || step.is_branch(); });
  }
  bool reads() const {
    return any_step([](const Step& step) { return step.instruction.reads(); });
  }
  bool accesses() const {
    return reads() || any_step([](const Step& step) { return step.instruction.writes(); });
  }
};

class Lowering {
 public:
  Lowering(const Target& target, Strategy strategy, Steps& steps)
      : target_(target),
        steps_(steps),
        style_(strategy == Strategy::Cookbook ? Target::AcquireRelease::Barriers : target.acquire_release) {}

  std::vector<Item> run() {
    const std::vector<Step> list = std::move(steps_.list);
    for (std::size_t i = 0; i < list.size(); ++i) {
      add(list[i], 3 * i);
      // The barrier of a wait for a monitor or a thread belongs after the branch that ends the wait.
      if (i > 0 && list[i - 1].instruction.blocks && list[i - 1].mode != Mode::Volatile && acquires(list[i - 1].mode)) {
        std::swap(items_.back(), items_[items_.size() - 2]);
        items_.back().row.key = 3 * i + 2;
      }
    }
    drop_early_store_loads();
    merge_neighbours();
    return std::move(items_);
  }

 private:
  void add(Step step, std::size_t key) {
    isa::Instruction& it = step.instruction;
    Surround surround = cookbook_barriers(step);
    const bool follows_reference = step.mode == Mode::Final && it.reads() && it.base.is_register();
    if (follows_reference && target_.final_field_barrier) surround.before = isa::kLoadLoad;

    const bool in_step = (it.reads() || it.writes()) && !follows_reference && (surround.before | surround.after) != 0;
    std::string absorbed;
    if (in_step && style_ == Target::AcquireRelease::Instructions) {
      it.release = surround.before != 0;
      it.acquire = (surround.after & isa::kLoadLoad) != 0;
      it.strong = true;
      absorbed = "the access itself is an acquire or a release";
    } else if (style_ == Target::AcquireRelease::Swap && it.op == Op::Store && step.mode == Mode::Volatile) {
      it.op = Op::Atomic;
      it.function = isa::Function::Second;
    }
    Item item{{key + 1, step.site, {}, step.is_label || step.is_jump()}};
    if (step.mode != Mode::Barrier && step.mode != Mode::Freeze) item.steps = expand_atomic(step, target_, steps_);
    item.orders_all = target_.atomics_are_barriers &&
                      item.any_step([](const Step& each) { return each.instruction.is_read_modify_write(); });
    if (item.orders_all) absorbed = "the atomic instruction is itself a barrier";

    const auto barrier = [&](std::size_t at, Pairs pairs, std::string_view side) {
      if (pairs == 0) return;
      Item made{{at, step.site, {}, false, pairs}};
      if (!surround.what.empty()) made.row.reason = fmt::format("{} the {}", side, surround.what);
      made.row.free = pairs & free_pairs(target_);
      if (made.row.free != pairs) made.row.absorbed = absorbed;
      if (absorbed.empty()) made.needed = pairs & ~made.row.free;
      items_.push_back(std::move(made));
    };
    barrier(key, surround.before, "before");
    if (!item.steps.empty()) items_.push_back(std::move(item));
    barrier(key + 2, surround.after, "after");
  }

  /// The Cookbook's first rule for removing barriers: StoreLoad, no loads, StoreLoad.
  void drop_early_store_loads() {
    bool covered = false;
    for (auto item = items_.rbegin(); item != items_.rend(); ++item) {
      const bool store_load = (item->needed & isa::kStoreLoad) != 0;
      if (store_load && covered && !item->row.reason.empty()) {
        item->needed &= ~isa::kStoreLoad;
        if (item->needed == 0) item->row.absorbed = "a later StoreLoad comes before any load";
      }
      if (item->reads() || item->changes_flow()) covered = false;
      if (store_load || (item->orders_all && item->steps.size() == 1)) covered = true;
    }
  }

  /// Barriers with no access between them become the first one's instructions.
  void merge_neighbours() {
    Item* first = nullptr;
    for (Item& item : items_) {
      if (item.accesses() || item.changes_flow()) first = nullptr;
      if (item.needed == 0) continue;
      if (first == nullptr) {
        first = &item;
      } else {
        first->needed |= std::exchange(item.needed, 0);
        item.row.absorbed = "merged into the barrier above";
      }
    }
    for (Item& item : items_) {
      for (const FenceInstruction& fence : choose_fences(target_, item.needed)) {
        item.steps.push_back(
            {{.op = Op::Fence, .pairs = fence.pairs}, Mode::Barrier, item.row.site, false, fence.spelling});
      }
    }
  }

  const Target& target_;
  Steps& steps_;
  Target::AcquireRelease style_;
  std::vector<Item> items_;
};

std::string spell(const Step& step, const Target& target, Speller& speller) {
  const isa::Instruction& it = step.instruction;
  if (it.op == Op::Fence) return step.spelling;
  if (!it.reads() && !it.writes()) return speller.neutral(step);
  return fill_pattern(pattern_of(it, target), {speller.name(it.dst), speller.value(it.a), speller.value(it.b),
                                               speller.address(it.base, it.index), it.acquire, it.release});
}

}  // namespace

std::vector<FenceInstruction> choose_fences(const Target& target, Pairs barriers) {
  const Pairs needed = barriers & ~free_pairs(target);
  std::vector<FenceInstruction> chosen;
  Pairs ordered = 0;
  for (std::size_t i = 0; i < target.barriers.size(); ++i) {
    const FenceInstruction& fence = target.barriers.at(i);
    if (((needed & ~ordered) >> i & 1) == 0) continue;
    std::erase_if(chosen, [&](const FenceInstruction& other) { return (other.pairs & needed & ~fence.pairs) == 0; });
    chosen.push_back(fence);
    ordered |= fence.pairs;
  }
  const auto single = std::find_if(target.fences.begin(), target.fences.end(), [&](const FenceInstruction& fence) {
    return (needed & ~fence.pairs) == 0 && (fence.pairs & ~ordered & ~free_pairs(target)) == 0;
  });
  if (chosen.size() > 1 && single != target.fences.end()) return {*single};
  return chosen;
}

isa::Thread lower_thread(const Program& program, std::size_t thread_index, const Thread& thread, const Target& target,
                         Strategy strategy, std::vector<Row>* rows) {
  Steps steps = flatten(program, thread_index, thread);
  std::vector<Item> items = Lowering(target, strategy, steps).run();
  Speller speller(program, steps.registers);
  steps.list.clear();
  for (Item& item : items) {
    for (Step& step : item.steps) {
      step.spelling = spell(step, target, speller);
      if (rows != nullptr) item.row.instructions.push_back(step.spelling);
      steps.list.push_back(std::move(step));
    }
    if (rows != nullptr) rows->push_back(std::move(item.row));
  }
  return assemble(std::move(steps), observed_registers(program, thread_index));
}

isa::Program lower(const Program& program, const Target& target, Strategy strategy) {
  std::vector<isa::Thread> threads;
  for (std::size_t i = 0; i < program.threads.size(); ++i) {
    threads.push_back(lower_thread(program, i, program.threads[i], target, strategy));
  }
  return link(program, std::move(threads));
}

}  // namespace fenceline::jmm
