#pragma once

#include "models/ordering/window.h"

namespace fenceline::ordering {

/// The stepper: evaluates instructions into a window's entries, when they are fetched and again after each access.
class Window::Decoder {
 public:
  explicit Decoder(Window& window) : w_(window), rules_(window.context_->model.rules), old_(window.entries_.size()) {}

  void fetch(Choice choice, bool deepest);
  std::vector<Correction> settle(bool is_quick);
  /// Goes back to the last retired instruction, keeping the buffered stores that have not performed.
  void restart();

 private:
  /// Whether the instruction at the front has an entry from before this pass that is still to be renewed.
  bool has_old_entry() const { return old_ < w_.entries_.size() && w_.entries_[old_].id == w_.ahead_.front.id; }

  // A pass over what is in flight (settle.cpp)

  void renew_buffer();
  /// Returns false if it stopped early, at one of `fresh_starts`.
  bool evaluate_again(Mask fresh_starts);
  Mask find_fresh_starts() const;
  void keep_rest(const Sets& before);
  void note_idle_pass();

  // One instruction (decoder.cpp)

  void step();
  Slot evaluate(const isa::Instruction& instruction);
  Slot combine(isa::Function function, isa::Type type, const Slot& a, const Slot& b) const;
  isa::Value unknown() const;
  Slot compute(const isa::Instruction& instruction) const;
  Mask counted(const Slot& slot, Rule rule) const;
  Entry& begin(Entry::Kind kind, isa::Pairs pairs = 0);
  void make_room();
  Mask add(Entry& entry, bool is_in_doubt = false);
  bool choose(Entry& entry, const Slot& condition);
  void correct(Correction::Cause cause, Correction::Effect effect, const Entry& entry);
  void branch(const isa::Instruction& instruction);
  Slot select(const isa::Instruction& instruction);
  Entry& begin_access(Entry::Kind kind, const isa::Instruction& instruction);
  static void annotate(Entry& entry, const isa::Instruction& instruction);
  Slot load(const isa::Instruction& instruction);
  void check_early_load(Entry& load);
  bool rests_on_guess(const Entry& load) const;
  Mask store(const isa::Instruction& instruction, const Slot& value, Choice choice, bool changes_nothing = false);
  bool is_linked_value(const Slot& value, isa::Type type) const;
  Slot store_conditional(const isa::Instruction& instruction);
  Slot atomic(const isa::Instruction& instruction);
  Slot compare_and_swap(const isa::Instruction& instruction);
  bool can_retire(std::size_t first) const;
  void retire(const isa::Instruction& instruction, std::size_t first, isa::Value result);
  void buffer(std::size_t at);
  void arrive();

  Window& w_;
  Rules rules_;
  std::size_t old_;        ///< the next entry from before this pass; the renewed ones overwrite those behind it
  std::uint64_t end_ = 0;  ///< the id up to which instructions had been fetched before
  bool is_new_ = true;     ///< whether the entry last begun is being fetched for the first time
  Choice offered_ = Choice::Open;
  bool deepest_ = false;
  isa::Pc next_pc_ = 0;
  Mask newly_located_ = 0;
  std::optional<isa::Value> retired_link_;  ///< what a load-linked that has retired in this pass read
  /// Set once a guess has failed: every later load that rests on any guess is redone.
  std::optional<Correction::Cause> redo_;
  std::vector<Correction> corrections_;
};

}  // namespace fenceline::ordering
