#include "sim/explore/fair_cycles.h"

#include <algorithm>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/strong_components.hpp>
#include <boost/iterator/transform_iterator.hpp>
#include <deque>
#include <map>
#include <set>

namespace fenceline::explore {
namespace {

std::uint64_t progress_of(const Edge& edge, const ThreadSpace& space) {
  const Move& move = space.move(edge.move);
  return move.is_oldest ? std::uint64_t{1} << move.thread : 0;
}

std::uint64_t work_of(const Edge& edge, const ThreadSpace& space) {
  const Move& move = space.move(edge.move);
  return move.blocks ? 0 : std::uint64_t{1} << move.thread;
}

std::vector<std::uint32_t> component_numbers(const std::vector<Edge>& edges, std::uint32_t states) {
  using Graph = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, boost::no_property,
                                                   boost::no_property, std::uint32_t, std::uint32_t>;
  const auto ends = +[](const Edge& edge) { return std::pair(edge.from, edge.to); };
  const Graph graph(boost::edges_are_sorted, boost::make_transform_iterator(edges.begin(), ends),
                    boost::make_transform_iterator(edges.end(), ends), states,
                    static_cast<std::uint32_t>(edges.size()));
  std::vector<std::uint32_t> numbers(states);
  boost::strong_components(graph, boost::make_iterator_property_map(numbers.begin(), get(boost::vertex_index, graph)));
  return numbers;
}

/// A shortest path from `start` whose last edge is wanted. The component has one, being strongly connected.
template <class Wanted>
std::vector<Edge> path_to(const std::vector<Edge>& edges, std::uint32_t start, Wanted wanted) {
  std::map<std::uint32_t, Edge> reached_by{{start, {}}};
  for (std::deque queue{start};; queue.pop_front()) {
    const std::uint32_t state = queue.front();
    auto edge =
        std::partition_point(edges.begin(), edges.end(), [state](const Edge& each) { return each.from < state; });
    for (; edge != edges.end() && edge->from == state; ++edge) {
      if (wanted(*edge)) {
        std::vector<Edge> path{*edge};
        while (path.back().from != start) path.push_back(reached_by.at(path.back().from));
        return {path.rbegin(), path.rend()};
      }
      if (reached_by.emplace(edge->to, *edge).second) queue.push_back(edge->to);
    }
  }
}

/// A monitor that is free again and again is granted in the end. So where a thread only waits, and could stop waiting,
/// no fair cycle releases what it waits for. Returns the edges less those releases; nothing if there is no such
/// release.
std::vector<Edge> without_starvation(const std::vector<Edge>& edges, const std::vector<std::uint32_t>& numbers,
                                     const ThreadSpace& space) {
  std::vector<std::uint64_t> can_leave(numbers.size());
  std::vector<std::uint64_t> working(numbers.size());
  for (const Edge& edge : edges) {
    const Move& move = space.move(edge.move);
    if (numbers[edge.from] != numbers[edge.to]) {
      can_leave[numbers[edge.from]] |= std::uint64_t{1} << move.thread;
    } else if (!move.blocks) {
      working[numbers[edge.from]] |= progress_of(edge, space);
    }
  }
  std::set<std::pair<std::uint32_t, isa::LocationId>> awaited;
  for (const Edge& edge : edges) {
    const std::uint32_t number = numbers[edge.from];
    const bool only_waits = (can_leave[number] & ~working[number] & progress_of(edge, space)) != 0;
    if (only_waits && number == numbers[edge.to]) awaited.emplace(number, space.move(edge.move).location);
  }
  if (awaited.empty()) return {};
  std::vector<Edge> kept;
  std::copy_if(edges.begin(), edges.end(), std::back_inserter(kept), [&](const Edge& edge) {
    const Move& move = space.move(edge.move);
    return move.blocks || !move.writes_memory() || numbers[edge.from] != numbers[edge.to] ||
           !awaited.contains({numbers[edge.from], move.location});
  });
  if (kept.size() == edges.size()) kept.clear();
  return kept;
}

}  // namespace

std::vector<FairComponent> fair_components(const std::vector<Edge>& edges, std::uint32_t states,
                                           const ThreadSpace& space,
                                           const std::function<std::uint64_t(std::uint32_t)>& running) {
  const std::vector<std::uint32_t> numbers = component_numbers(edges, states);
  if (const std::vector<Edge> fewer = without_starvation(edges, numbers, space); !fewer.empty()) {
    return fair_components(fewer, states, space, running);
  }
  std::vector<std::uint64_t> progress(states);
  for (const Edge& edge : edges) {
    if (numbers[edge.from] == numbers[edge.to]) progress[numbers[edge.from]] |= progress_of(edge, space);
  }
  std::vector<FairComponent> fair;
  std::map<std::uint32_t, std::size_t> places;
  for (const Edge& edge : edges) {
    const std::uint32_t number = numbers[edge.from];
    if (number != numbers[edge.to] || progress[number] != running(edge.from)) continue;
    const auto [place, is_new] = places.emplace(number, fair.size());
    if (is_new) fair.push_back({{}, progress[number]});
    FairComponent& component = fair[place->second];
    component.edges.push_back(edge);
    component.working |= work_of(edge, space);
  }
  return fair;
}

std::vector<Edge> fair_cycle(const FairComponent& component, const ThreadSpace& space) {
  const std::uint32_t start = component.edges.front().from;
  std::vector<Edge> cycle;
  std::uint64_t waiting = component.running;
  std::uint64_t working = 0;
  const auto extend = [&](auto wanted) {
    for (const Edge& edge : path_to(component.edges, cycle.empty() ? start : cycle.back().to, wanted)) {
      waiting &= ~progress_of(edge, space);
      working |= work_of(edge, space);
      cycle.push_back(edge);
    }
  };
  while (waiting != 0) extend([&](const Edge& edge) { return (progress_of(edge, space) & waiting) != 0; });
  if (working == 0 && component.working != 0) extend([&](const Edge& edge) { return work_of(edge, space) != 0; });
  if (cycle.back().to != start) extend([start](const Edge& edge) { return edge.to == start; });
  return cycle;
}

}  // namespace fenceline::explore
