#include "sim/explore/search.h"

#include <fmt/core.h>
#include <algorithm>

#include "sim/explore/footprints.h"
#include "sim/explore/state_graph.h"

namespace fenceline::explore {
namespace {

constexpr int kMaxRepeats = 4;
constexpr int kSmallBuffer = 10;
constexpr std::uint64_t kStatesToLearnFrom = 20'000;
constexpr std::uint32_t kDives = 200;
constexpr int kMaxDiveSteps = 2000;

/// Breadth first, so that witnesses are short.
class Search {
 public:
  Search(Footprints& footprints, const ordering::Model& model, const Options& options, int repeats, Piles piles)
      : options_(options), footprints_(footprints), graph_(footprints, model, repeats, piles, options.reduce) {}

  /// Nothing, if it stopped at a pile. If it `is_misled`, the result means nothing.
  std::optional<Result> run() {
    std::uint32_t state = 0;
    std::uint64_t last_to_learn_from = kStatesToLearnFrom;
    for (; state < graph_.size() && !result_.reached_goal && is_within_limits(state); ++state) {
      if (graph_.space().has_piled_up()) return std::nullopt;
      if (!graph_.expand(state)) record(state, nullptr);
      footprints_.learn(graph_.space());
      if (!footprints_.is_broken()) {
        last_to_learn_from = 2 * std::uint64_t{graph_.size()} + kStatesToLearnFrom;
      } else if (graph_.size() > last_to_learn_from) {
        break;
      }
    }
    if (is_misled()) return Result{};
    if (!result_.reached_goal) {
      for (const FairComponent& component : graph_.fair_components()) record(component.edges.front().from, &component);
    }
    dive_from(state);
    if (result_.is_complete()) result_.limit = look_ahead_limit();
    result_.states = graph_.size();
    return std::move(result_);
  }

  /// Whether it has to be run again, on renewed footprints.
  bool is_misled() const { return footprints_.is_broken() && is_exhausted_ && !result_.reached_goal; }
  bool needs_more_repeats() const { return graph_.space().needs_more_repeats() && is_exhausted_; }

 private:
  bool is_within_limits(std::uint32_t state) {
    if (graph_.size() > options_.max_states) {
      result_.limit = fmt::format("the limit of {} states (--max-states)", options_.max_states);
    } else if (state % 64 == 63 && graph_.bytes() > options_.max_bytes) {
      result_.limit = fmt::format("the limit of {} MiB (--max-memory)", options_.max_bytes >> 20);
    }
    return is_exhausted_ = result_.is_complete();
  }

  std::string look_ahead_limit() const {
    if (graph_.space().gave_up()) return "a thread that computes for 50 million steps without an access";
    if (graph_.is_cut()) return "the limit of 60 accesses, barriers and guesses in flight in one thread";
    if (!graph_.space().needs_more_repeats()) return {};
    return fmt::format("a load that can run ahead of more than {} passes of a loop that stores", kMaxRepeats);
  }

  /// Runs end late in a breadth-first search. One that was cut short follows some to their ends, to have something to
  /// show.
  void dive_from(std::uint32_t first_open) {
    const std::uint32_t end = graph_.size();
    const std::size_t max_bytes = graph_.bytes() + (std::size_t{64} << 20);
    for (std::uint32_t start = first_open; start < end; start += (end - first_open) / kDives + 1) {
      std::uint32_t state = start;
      for (int step = 0; step < kMaxDiveSteps && !result_.reached_goal && graph_.bytes() < max_bytes; ++step) {
        const std::uint32_t known = graph_.size();
        if (!graph_.expand(state)) record(state, nullptr);
        if (graph_.size() == known) break;
        state = known + (start + static_cast<std::uint32_t>(step)) % (graph_.size() - known);
      }
    }
  }

  void record(std::uint32_t state, const FairComponent* component) {
    if (result_.reached_goal) return;
    isa::Outcome outcome = graph_.outcome_at(state, component == nullptr ? 0 : component->working);
    key_.assign(1, static_cast<std::uint32_t>(outcome.ending));
    if (outcome.ending == isa::Ending::Finished) {
      for (const isa::Value value : outcome.values) ordering::append_value(key_, value);
    }
    if (!seen_.add(key_).second) return;
    result_.reached_goal = options_.goal && options_.goal(outcome);
    Found& found = result_.outcomes.emplace_back(Found{std::move(outcome), {}});
    if (!options_.witnesses) return;
    found.witness =
        graph_.witness(state, component != nullptr ? fair_cycle(*component, graph_.space()) : std::vector<Edge>{});
  }

  const Options& options_;
  Footprints& footprints_;
  StateGraph graph_;
  Interner seen_;
  std::vector<std::uint32_t> key_;
  Result result_;
  bool is_exhausted_ = false;
};

std::optional<Result> search_deep_enough(Footprints& footprints, const ordering::Model& model, const Options& options,
                                         Piles piles) {
  for (int repeats = 1;;) {
    Search search(footprints, model, options, repeats, piles);
    std::optional<Result> result = search.run();
    const bool was_misled = result && search.is_misled();
    footprints.renew();
    if (was_misled) continue;
    if (!result || result->reached_goal || !search.needs_more_repeats() || repeats == kMaxRepeats) return result;
    repeats *= 2;
  }
}

/// A spin loop that stores can fill any buffer, so the states are endless. A small buffer gives no more outcomes than
/// there are, and folding no fewer: where the two agree, that is the answer.
std::optional<Result> search_from_both_sides(Footprints& footprints, const ordering::Model& model,
                                             const Options& options) {
  ordering::Model small = model;
  small.store_buffer = kSmallBuffer;
  Result lower = *search_deep_enough(footprints, small, options, Piles::Keep);
  if (lower.reached_goal || !lower.is_complete()) return lower;
  const auto is_new = [&lower](const isa::Outcome& outcome) {
    return std::ranges::none_of(lower.outcomes, [&](const Found& each) { return each.outcome.same_as(outcome); });
  };
  // The reduction knows nothing of what echoes write.
  const Options folding{
      .max_states = options.max_states, .max_bytes = options.max_bytes, .reduce = false, .goal = is_new};
  const Result upper = *search_deep_enough(footprints, model, folding, Piles::Fold);
  if (upper.reached_goal || !upper.is_complete()) return std::nullopt;
  lower.states += upper.states;
  return lower;
}

}  // namespace

Result search(const isa::Program& program, const ordering::Model& model, const Options& options) {
  Footprints footprints(program, options.reduce);
  if (model.store_buffer == ordering::kUnlimited) {
    if (auto result = search_deep_enough(footprints, model, options, Piles::Stop)) return std::move(*result);
    if (auto result = search_from_both_sides(footprints, model, options)) return std::move(*result);
  }
  return *search_deep_enough(footprints, model, options, Piles::Keep);
}

}  // namespace fenceline::explore
