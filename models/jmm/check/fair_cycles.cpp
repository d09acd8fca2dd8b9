#include <algorithm>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/strong_components.hpp>
#include <set>

#include "models/jmm/check/state_space.h"

namespace fenceline::jmm::check {
namespace {

/// The strongly connected component of each node, using only the steps that may be repeated for ever.
std::vector<NodeId> components(const StateSpace& space, const std::vector<bool>& candidate) {
  std::vector<std::pair<NodeId, NodeId>> edges;
  for (NodeId node = 0; node < space.size(); ++node) {
    for (const StateSpace::Edge& edge : space.edges(node)) {
      if (candidate[node] && !space.actions()[edge.action].spurious) edges.emplace_back(node, edge.to);
    }
  }
  const boost::compressed_sparse_row_graph<> graph(boost::edges_are_sorted, edges.begin(), edges.end(), space.size());
  std::vector<NodeId> component(space.size());
  boost::strong_components(graph,
                           boost::make_iterator_property_map(component.begin(), get(boost::vertex_index, graph)));
  return component;
}

/// A lock that is free again and again is granted in the end, also to a thread that polls it. So where a thread only
/// waits, and could stop waiting, no fair cycle releases what it waits for.
void drop_starving_releases(const StateSpace& space, std::vector<bool>& candidate) {
  const std::vector<NodeId> component = components(space, candidate);
  const auto for_each_step = [&](const auto& visit) {
    for (NodeId node = 0; node < space.size(); ++node) {
      for (const StateSpace::Edge& edge : space.edges(node)) {
        if (candidate[node]) visit(node, space.actions()[edge.action], component[edge.to] == component[node]);
      }
    }
  };
  std::vector<Agents> can_leave(space.size());
  std::vector<Agents> working(space.size());
  for_each_step([&](NodeId node, const Action& action, bool stays) {
    if (!stays || !action.blocks) (stays ? working : can_leave)[component[node]] |= agent_of(action.thread);
  });
  std::set<std::pair<NodeId, LocationId>> awaited;
  for_each_step([&](NodeId node, const Action& action, bool stays) {
    const Agents waiting = can_leave[component[node]] & ~working[component[node]];
    if (stays && (waiting & agent_of(action.thread)) != 0) awaited.emplace(component[node], action.location);
  });
  for_each_step([&](NodeId node, const Action& action, bool stays) {
    if (stays && action.writes && !action.blocks && awaited.contains({component[node], action.location}))
      candidate[node] = false;
  });
}

}  // namespace

std::map<NodeId, Action> fair_cycles(const StateSpace& space) {
  std::vector<bool> candidate(space.size());
  for (NodeId node = 0; node < space.size(); ++node) {
    candidate[node] = space.is_settled(node) && !space.endings().contains(node);
  }
  const auto polls = [](const Action& it) { return it.blocks && it.mode == Mode::Volatile; };
  if (std::ranges::any_of(space.actions(), polls)) drop_starving_releases(space, candidate);
  while (true) {
    const std::vector<NodeId> component = components(space, candidate);
    std::vector<Agents> stepping(space.size());
    std::vector<std::pair<NodeId, std::uint32_t>> steps;
    for (NodeId node = 0; node < space.size(); ++node) {
      for (const StateSpace::Edge& edge : space.edges(node)) {
        const Action& action = space.actions()[edge.action];
        if (!candidate[node] || action.spurious || component[edge.to] != component[node]) continue;
        stepping[component[node]] |= agent_of(action.thread);
        steps.emplace_back(node, edge.action);
      }
    }
    // A fair cycle avoids every state in which a thread could step that never does. Without those, look again.
    bool changed = false;
    for (const auto& [node, step] : steps) {
      for (const StateSpace::Edge& edge : space.edges(node)) {
        if ((stepping[component[node]] & agent_of(space.actions()[edge.action].thread)) != 0) continue;
        candidate[node] = false;
        changed = true;
      }
    }
    if (changed) continue;
    std::map<NodeId, Action> chosen;
    for (const auto& [node, step] : steps) {
      Action& action = chosen.try_emplace(component[node], space.actions()[step]).first->second;
      if (action.blocks) action = space.actions()[step];
    }
    std::map<NodeId, Action> cycles;
    for (const auto& [node, step] : steps) cycles.emplace(node, chosen[component[node]]);
    return cycles;
  }
}

}  // namespace fenceline::jmm::check
