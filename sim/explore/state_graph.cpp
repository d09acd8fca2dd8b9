#include "sim/explore/state_graph.h"

#include <algorithm>

#include "models/ordering/outcome.h"
#include "sim/explore/witness_builder.h"

namespace fenceline::explore {

namespace {

std::vector<bool> writable_locations(const isa::Program& program) {
  std::vector<bool> writable(program.locations.size());
  isa::LocationSet computed = 0;
  for (const isa::Thread& thread : program.threads) {
    for (const isa::Instruction& each : thread.code) {
      if (!each.writes()) continue;
      if (const isa::LocationId fixed = isa::fixed_location(program, each); fixed != isa::kNoLocation) {
        writable[fixed] = true;
      } else {
        computed |= isa::touched_by(program, each);
      }
    }
  }
  for (isa::LocationId id = 0; id < writable.size(); ++id) {
    if ((computed & program.bit_of(id)) != 0) writable[id] = true;
  }
  return writable;
}

}  // namespace

StateGraph::StateGraph(const Footprints& footprints, const ordering::Model& model, int repeats, Piles piles,
                       bool reduce)
    : program_(footprints.program()),
      threads_(static_cast<std::uint32_t>(program_.threads.size())),
      reduce_(reduce),
      unwritten_(footprints.unwritten()),
      memory_(program_, model.line_bytes),
      space_(program_, model, memory_, repeats, piles, reduce) {
  next_.reserve(threads_ + program_.locations.size());
  retired_at_start_.reserve(threads_);
  for (std::uint32_t thread = 0; thread < threads_; ++thread) {
    const ThreadSpace::Result start = space_.start(thread);
    next_.push_back(start.state);
    retired_at_start_.push_back(start.retired);
    has_loops_ |= space_.context(thread).flow.has_loops();
  }
  const std::vector<bool> writable = writable_locations(footprints.original());
  words_.resize(program_.locations.size(), kNone);
  constants_.resize(program_.locations.size());
  for (isa::LocationId location = 0; location < program_.locations.size(); ++location) {
    constants_[location] = memory_.pack(program_.locations[location].initial);
    if (!writable[location]) continue;
    words_[location] = static_cast<std::uint32_t>(next_.size());
    next_.push_back(constants_[location]);
  }
  if (space_.gave_up()) return;
  numbers_.reserve(16);
  reached_by_.reserve(128);
  states_.add(next_);
  reached_by_.emplace_back();
}

bool StateGraph::expand(std::uint32_t state) {
  const Words words = states_[state];
  current_.assign(words.begin(), words.end());
  numbers_.clear();
  bool has_ended = true;
  for (std::uint32_t thread = 0; thread < threads_; ++thread) {
    const ThreadSpace::State& local = space_.state(current_[thread]);
    has_ended &= local.has_ended;
    for (std::uint32_t move = local.first_move; move < local.end_move; ++move) numbers_.push_back(move);
  }

  if (reduce_ && numbers_.size() > 1 && follows_stubborn_set(state)) return true;
  for (const std::uint32_t number : numbers_) {
    if (number != kNone) follow(state, number);
  }
  return !has_ended;
}

Conflicts StateGraph::conflicts_of(std::uint32_t number) const {
  const Move& move = space_.move(number);
  Conflicts own{move.thread,         move.is_risky,       move.reads, move.writes & ~unwritten_,
                move.leads_to_reads, move.leads_to_writes};
  // Any move may complete a barrier, which takes the stale copies that earlier stores have left. So another core's
  // store must not be put before the move; the move may be put before the store, as that only leaves more copies.
  const ThreadSpace::State& local = space_.state(move.state);
  own.leads_to_reads |= local.yet_to_read;
  own.is_risky |= !local.stale.words().empty();
  return own;
}

/// The cycle proviso: some state of every cycle has all its moves, so no thread is put off for ever. A thread that
/// only goes on waiting closes no such cycle, if the set has another move that every fair run has to make.
bool StateGraph::follows_stubborn_set(std::uint32_t state) {
  conflicts_.clear();
  for (const std::uint32_t number : numbers_) conflicts_.push_back(conflicts_of(number));
  unsigned leads = 0;
  bool is_bound_to_go_on = false;
  for (const std::uint32_t index : stubborn_.smallest(conflicts_)) {
    const std::uint32_t number = std::exchange(numbers_[index], kNone);
    const unsigned own = follow(state, number);
    const Move& move = space_.move(number);
    const bool is_due = move.is_oldest || !conflicts_[index].is_risky;
    is_bound_to_go_on |= own == kOn && is_due && !move.is_unfair;
    leads |= own;
  }
  return (leads & kBack) == 0 && ((leads & kNowhere) == 0 || is_bound_to_go_on);
}

unsigned StateGraph::follow(std::uint32_t from, std::uint32_t number) {
  is_cut_ |= space_.move(number).is_cut;
  if (space_.move(number).kind == Move::Kind::Rest) return 0;
  const ThreadSpace::Result result = result_of(number, current_);
  if (result.state == kNone) return 0;

  const Move& move = space_.move(number);
  std::copy(current_.begin(), current_.end(), next_.begin());
  next_[move.thread] = result.state;
  if (!move.writes_memory()) return add({from, 0, number});
  next_[words_[move.location]] = result.written;
  return add_snooped({from, 0, number}, memory_.line_of(move.location), 0);
}

/// Lets each thread from `thread` on see the write, in every way that it can.
unsigned StateGraph::add_snooped(const Edge& edge, const MemoryMap::Line& line, std::uint32_t thread) {
  const std::uint32_t writer = space_.move(edge.move).thread;
  while (thread < threads_ && (thread == writer || (space_.state(current_[thread]).watches & line.set) == 0)) ++thread;
  if (thread == threads_) return add(edge);

  old_line_.clear();
  for (isa::LocationId location = line.first; location < line.end; ++location)
    old_line_.push_back(read(current_, location));
  const std::size_t first = snooped_.size();
  space_.snoop(current_[thread], line, old_line_, snooped_);
  unsigned leads = 0;
  for (std::size_t each = first; each < snooped_.size(); ++each) {
    next_[thread] = snooped_[each];
    leads |= add_snooped(edge, line, thread + 1);
  }
  snooped_.resize(first);
  return leads;
}

unsigned StateGraph::add(Edge edge) {
  const auto [number, is_new] = states_.add(next_);
  edge.to = number;
  if (is_new) reached_by_.push_back(edge);
  if (!has_loops_) return kOn;
  if (!space_.move(edge.move).is_unfair) edges_.push_back(edge);
  may_have_cycle_ |= edge.to <= edge.from;
  return edge.to > edge.from ? kOn : edge.to < edge.from ? kBack : kNowhere;
}

std::size_t StateGraph::bytes() const {
  return states_.bytes() + space_.bytes() + (reached_by_.capacity() + edges_.capacity()) * sizeof(Edge);
}

isa::Outcome StateGraph::outcome_at(std::uint32_t state, std::uint64_t working) const {
  const Words words = states_[state];
  return ordering::outcome_of(
      program_,
      [&](int thread) -> const ordering::Window& { return space_.window(space_.state(words[thread]).window); },
      [&](isa::LocationId location) { return memory_.unpack(read(words, location)); }, working);
}

std::vector<FairComponent> StateGraph::fair_components() const {
  if (!may_have_cycle_) return {};
  return explore::fair_components(edges_, size(), space_, [this](std::uint32_t state) {
    std::uint64_t running = 0;
    for (std::uint32_t thread = 0; thread < threads_; ++thread) {
      running |= std::uint64_t{!space_.state(states_[state][thread]).has_ended} << thread;
    }
    return running;
  });
}

ordering::Witness StateGraph::witness(std::uint32_t state, const std::vector<Edge>& cycle) {
  std::vector<Edge> path;
  for (; state != 0; state = reached_by_[state].from) path.push_back(reached_by_[state]);
  std::reverse(path.begin(), path.end());

  WitnessBuilder builder(space_, memory_, retired_at_start_);
  const auto add_steps = [&](const std::vector<Edge>& edges) {
    for (const Edge& edge : edges) {
      const std::uint32_t retired = result_of(edge.move, states_[edge.from]).retired;
      builder.add(space_.move(edge.move), retired, states_[edge.from].first(threads_),
                  states_[edge.to].first(threads_));
    }
  };
  add_steps(path);
  const std::size_t prefix = builder.witness.steps.size();
  add_steps(cycle);
  builder.witness.cycle = builder.witness.steps.size() - prefix;
  add_steps(cycle);
  add_steps(cycle);
  return std::move(builder.witness);
}

}  // namespace fenceline::explore
