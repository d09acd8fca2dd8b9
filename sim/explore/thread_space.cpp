#include "sim/explore/thread_space.h"

namespace fenceline::explore {
namespace {

constexpr int kCopiesInPile = 8;

/// One search runs at a time, and thousands of small ones may follow each other.
WindowPool& emptied_pool() {
  thread_local WindowPool pool;
  pool.clear();
  return pool;
}

}  // namespace

ThreadSpace::ThreadSpace(const isa::Program& program, const ordering::Model& model, MemoryMap& memory, int repeats,
                         Piles piles, bool reduce)
    : memory_(memory), repeats_(repeats), piles_(piles), reduce_(reduce), windows_(emptied_pool()) {
  contexts_.reserve(program.threads.size());
  for (std::size_t thread = 0; thread < program.threads.size(); ++thread) {
    contexts_.emplace_back(program, static_cast<int>(thread), model);
  }
  key_.reserve(64);
  states_.reserve(64);
  moves_.reserve(64);
  results_.reserve(128);
}

ThreadSpace::Result ThreadSpace::start(std::uint32_t thread) {
  scratch_.reset(contexts_[thread]);
  const std::uint32_t state = intern(thread, {}, {});
  return {.state = state, .retired = static_cast<std::uint32_t>(scratch_.retired())};
}

ThreadSpace::Result ThreadSpace::work_out(std::uint32_t number, ValueId read) {
  const Move move = moves_[number];
  StaleCopies stale = states_[move.state].stale;
  Echoes echoes = states_[move.state].echoes;
  scratch_ = windows_[move.window];
  if (move.kind == Move::Kind::Store) echoes.note_drain(scratch_, move.at);
  const std::uint64_t retired_before = scratch_.retired();
  Result result{.given = read, .written = read, .next = move.results};
  std::optional<isa::Value> written;
  switch (move.kind) {
    case Move::Kind::Load: scratch_.perform_load(move.at, memory_.unpack(read)); break;
    case Move::Kind::LocalLoad: scratch_.perform_load(move.at, memory_.unpack(move.value), move.is_stale); break;
    case Move::Kind::Store: written = scratch_.perform_store(move.at); break;
    case Move::Kind::Atomic: written = scratch_.perform_atomic(move.at, memory_.unpack(read)); break;
    case Move::Kind::Echo: written = memory_.unpack(move.value); break;
    case Move::Kind::Promise: scratch_.fetch(move.promise); break;
    case Move::Kind::Rest: break;
  }
  if (written) result.written = memory_.pack(*written);
  if (move.reads_memory() || move.writes_memory()) stale.drop(memory_.line_of(move.location).first);
  if ((written || move.kind != Move::Kind::Store) && settles()) {
    result.state = intern(move.thread, std::move(stale), std::move(echoes));
    result.retired = static_cast<std::uint32_t>(scratch_.retired() - retired_before);
  }
  moves_[number].results = static_cast<std::uint32_t>(results_.size());
  results_.push_back(result);
  return result;
}

bool ThreadSpace::settles() {
  using ordering::Correction;
  const std::vector<Correction> corrections = scratch_.settle();
  if (scratch_.ran_past_idle_pass()) return false;
  for (const Correction& correction : corrections) {
    // The one correction that no guess is to blame for: an address that turns out to be nobody's ends the thread.
    if (correction.cause == Correction::Cause::Address && correction.effect == Correction::Effect::LaterDiscarded)
      continue;
    // Whether the look ahead fell short is known only when the guesses before this one have proved right.
    if (!correction.deepest) return false;
  }
  if (scratch_.breaks_promise()) return false;
  needs_more_repeats_ |= scratch_.retired_missed_guess();
  return !scratch_.retired_missed_guess();
}

void ThreadSpace::snoop(std::uint32_t state, const MemoryMap::Line& line, Words old,
                        std::vector<std::uint32_t>& after) {
  const std::uint32_t thread = states_[state].thread;
  const ordering::Model& model = contexts_[thread].model;
  std::uint32_t given = line.first;
  if (model.shows_stale_lines()) {
    key_.assign(old.begin(), old.end());
    key_.push_back(line.first);
    given = (snoop_keys_ ? *snoop_keys_ : snoop_keys_.emplace()).add(key_).first;
  }
  bool is_known = false;
  for (std::uint32_t at = states_[state].snoops; at != kNone; at = results_[at].next) {
    if (results_[at].given != given) continue;
    is_known = true;
    if (results_[at].state != kNone) after.push_back(results_[at].state);
  }
  if (is_known) return;

  const StaleCopies& before = states_[state].stale;
  for (StaleCopies& stale :
       model.shows_stale_lines() ? before.after_write(line, old, model.invalidate_queue) : std::vector{before}) {
    scratch_ = windows_[states_[state].window];
    for (isa::LocationId location = line.first; location < line.end; ++location) scratch_.snoop(location);
    const std::uint32_t next = settles() ? intern(thread, std::move(stale), states_[state].echoes) : kNone;
    results_.push_back({.given = given, .state = next, .next = states_[state].snoops});
    states_[state].snoops = static_cast<std::uint32_t>(results_.size() - 1);
    if (next != kNone) after.push_back(next);
  }
}

bool ThreadSpace::fetches(const ordering::Context& context, Echoes& echoes) {
  gave_up_ = gave_up_ || !fetch_ahead(context, scratch_);
  if (piles_ == Piles::Fold && echoes.fold(scratch_)) gave_up_ = gave_up_ || !fetch_ahead(context, scratch_);
  has_piled_up_ |= piles_ == Piles::Stop && Echoes::middle_of_pile(scratch_, kCopiesInPile) >= 0;
  return !gave_up_;
}

std::uint32_t ThreadSpace::intern(std::uint32_t thread, StaleCopies stale, Echoes echoes) {
  const ordering::Context& context = contexts_[thread];
  if (!fetches(context, echoes)) return kNone;
  // A barrier empties the queue, so a stale copy is of use only to a load that can come before the next one.
  const isa::Flow::Future& future = context.flow.future(scratch_.retired_pc());
  const isa::LocationSet readable = reduce_ && context.model.rules.has(ordering::Rule::Barriers)
                                        ? future.before_barrier(isa::kLoadLoad)
                                        : future.reads;
  if (scratch_.take_queue_flush()) stale.clear();
  stale.keep_only(readable, memory_);

  key_.assign(1, thread);
  scratch_.append_key(key_);
  for (const StaleCopies::Word& word : stale.words()) key_.insert(key_.end(), {word.location, word.value});
  for (const Echoes::Echo& echo : echoes.all()) {
    key_.insert(key_.end(), {kNone, echo.pc * 2 + (echo.is_due ? 1 : 0), echo.location, memory_.pack(echo.value)});
  }
  const auto [number, is_new] = keys_.add(key_);
  if (!is_new) return number;

  State state{.thread = thread,
              .window = windows_.add(scratch_),
              .first_move = static_cast<std::uint32_t>(moves_.size()),
              .has_ended = scratch_.ending().has_value(),
              .watches = context.model.shows_stale_lines() ? readable : 0,
              .stale = std::move(stale),
              .echoes = std::move(echoes)};
  for (const isa::LocationId location : scratch_.watched()) state.watches |= context.program.bit_of(location);
  if (context.model.shows_stale_lines()) state.yet_to_read = memory_.whole_lines(future.reads);
  if (!state.has_ended) MoveFinder(context, memory_, windows_, moves_, repeats_).find(state.window, state.stale);
  for (const Echoes::Echo& echo : state.echoes.all()) {
    if (!echo.is_due) continue;
    moves_.push_back({.kind = Move::Kind::Echo,
                      .window = state.window,
                      .location = echo.location,
                      .value = memory_.pack(echo.value)});
  }
  state.end_move = static_cast<std::uint32_t>(moves_.size());
  for (std::uint32_t move = state.first_move; move < state.end_move; ++move) {
    moves_[move].thread = thread;
    moves_[move].state = number;
  }
  states_.push_back(std::move(state));
  return number;
}

std::size_t ThreadSpace::bytes() const {
  return windows_.bytes() + keys_.bytes() + states_.capacity() * sizeof(State) + moves_.capacity() * sizeof(Move) +
         results_.capacity() * sizeof(Result);
}

}  // namespace fenceline::explore
