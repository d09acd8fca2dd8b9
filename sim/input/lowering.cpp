#include "sim/input/lowering.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>

#include "models/jmm/atomics.h"
#include "sim/input/suggestion.h"

namespace fenceline::input {
namespace {

/// In the order of isa::Pairs' bits.
std::vector<std::string_view> pair_names() { return {jmm::kBarrierNames.begin(), jmm::kBarrierNames.end()}; }

/// In the order of Target::AcquireRelease.
std::vector<std::string_view> style_names() { return {"barriers", "instructions", "swap"}; }

template <typename Target>
auto patterns_of(Target& target) {
  auto& it = target.instructions;
  return std::array{std::pair{"load", &it.load},
                    std::pair{"store", &it.store},
                    std::pair{"swap", &it.swap},
                    std::pair{"add", &it.add},
                    std::pair{"compare_and_swap", &it.compare_and_swap},
                    std::pair{"load_linked", &it.load_linked},
                    std::pair{"store_conditional", &it.store_conditional}};
}

template <typename Target>
auto switches_of(Target& target) {
  return std::array{std::pair{"exclusive_pairs", &target.exclusive_pairs},
                    std::pair{"atomics_are_barriers", &target.atomics_are_barriers},
                    std::pair{"final_field_barrier", &target.final_field_barrier}};
}

isa::Pairs read_pairs(const Yaml& list) {
  isa::Pairs pairs = 0;
  for (const Yaml& item : list.items()) pairs |= static_cast<isa::Pairs>(1U << item.choice(pair_names()));
  if (pairs == 0)
    list.fail(fmt::format("{} must order at least one of {}", list.path(), fmt::join(pair_names(), ", ")));
  return pairs;
}

std::string pairs_yaml(isa::Pairs pairs) {
  std::vector<std::string_view> names;
  for (std::size_t bit = 0; bit < pair_names().size(); ++bit) {
    if ((pairs >> bit & 1) != 0) names.push_back(pair_names()[bit]);
  }
  return fmt::format("[{}]", fmt::join(names, ", "));
}

std::string read_pattern(const Yaml& value, bool optional) {
  if (optional && value.text() == "none") return "";
  try {
    if (!jmm::fill_pattern(value.text(), {"r", "v", "e", "x"}).empty()) return value.text();
  } catch (const fmt::format_error&) {  // NOLINT(bugprone-empty-catch): reported below
  }
  value.fail(value.path() +
             " is an instruction in which only {dst}, {value}, {expected}, {address}, {a} and {l} stand in braces");
}

/// The fence that a barrier's entry names. `none` is a fence that orders nothing.
jmm::FenceInstruction fence_for(std::size_t barrier, const std::string& spelling, const jmm::Target& target,
                                const Yaml& at) {
  if (spelling == "none") return {};
  std::vector<std::string_view> spellings{"none"};
  for (const jmm::FenceInstruction& fence : target.fences) {
    if (fence.spelling == spelling) return fence;
    spellings.push_back(fence.spelling);
  }
  at.fail(fmt::format("{} is `{}`, which is not under `fences`; {}", pair_names()[barrier], spelling,
                      suggestion(spelling, spellings)));
}

/// The machine's weakest fence for a barrier. If it has none, it gets one.
jmm::FenceInstruction weakest_fence(std::size_t barrier, jmm::Target& target) {
  const auto pair = static_cast<isa::Pairs>(1U << barrier);
  const auto strength = [pair](const jmm::FenceInstruction& it) {
    return std::pair((it.pairs & pair) == 0, std::popcount(unsigned{it.pairs}));
  };
  const auto weakest = std::ranges::min_element(target.fences, {}, strength);
  if (weakest != target.fences.end() && (weakest->pairs & pair) != 0) return *weakest;
  return target.fences.emplace_back(jmm::FenceInstruction{fmt::format("fence {}", pair_names()[barrier]), pair});
}

}  // namespace

void read_lowering(const Yaml& section, jmm::Target& target) {
  std::vector<std::string_view> keys = pair_names();
  keys.insert(keys.end(), {"fences", "acquire_release"});
  for (const auto& [key, value] : switches_of(target)) keys.emplace_back(key);
  for (const auto& [key, value] : patterns_of(target)) keys.emplace_back(key);
  section.allow_keys(keys);

  const auto fences = section.find("fences");
  if (fences) {
    target.fences.clear();
    for (const auto& [spelling, pairs] : fences->entries())
      target.fences.push_back({spelling.text(), read_pairs(pairs)});
  }
  for (std::size_t i = 0; i < target.barriers.size(); ++i) {
    jmm::FenceInstruction& barrier = target.barriers.at(i);
    if (const auto given = section.find(pair_names()[i])) {
      barrier = fence_for(i, given->text(), target, *given);
    } else if (fences && barrier.pairs != 0) {
      barrier = fence_for(i, barrier.spelling, target, *fences);
    }
    if (barrier.pairs != 0 && (barrier.pairs >> i & 1) == 0) {
      section.fail(fmt::format("`{0}` cannot be the {1} barrier, since it does not order {1}", barrier.spelling,
                               pair_names()[i]));
    }
  }
  if (const auto style = section.find("acquire_release")) {
    target.acquire_release = static_cast<jmm::Target::AcquireRelease>(style->choice(style_names()));
  }
  for (const auto& [key, value] : switches_of(target)) {
    if (const auto given = section.find(key)) *value = given->boolean();
  }
  auto& patterns = target.instructions;
  for (const auto& [key, value] : patterns_of(target)) {
    const bool atomic = value == &patterns.swap || value == &patterns.add || value == &patterns.compare_and_swap;
    if (const auto given = section.find(key)) *value = read_pattern(*given, atomic);
  }
}

void make_up_for(const Yaml& rules, const std::optional<Yaml>& section, jmm::Target& target) {
  const auto is_off = [&](std::string_view key) { return rules.find(key) && !rules.at(key).boolean(); };
  const auto is_open = [&](std::string_view key) { return !section || !section->find(key); };
  const bool reads_stale = is_off("loads_check_invalidate_queue");
  const std::array is_lost{is_off("loads_in_order") || reads_stale, is_off("stores_wait_for_loads"),
                           is_off("loads_wait_for_stores"), is_off("stores_in_order")};  // as kBarrierNames
  for (std::size_t i = 0; i < target.barriers.size(); ++i) {
    if (is_lost.at(i) && target.barriers.at(i).pairs == 0 && is_open(pair_names()[i]))
      target.barriers.at(i) = weakest_fence(i, target);
  }
  if (is_off("atomics_drain") && is_open("atomics_are_barriers")) target.atomics_are_barriers = false;
  if (reads_stale && is_open("final_field_barrier")) target.final_field_barrier = true;
}

std::string lowering_yaml(const jmm::Target& target) {
  std::string text = target.fences.empty() ? "  fences: {}\n" : "  fences:\n";
  for (const jmm::FenceInstruction& fence : target.fences) {
    text += fmt::format("    {}: {}\n", yaml_scalar(fence.spelling), pairs_yaml(fence.pairs));
  }
  const auto add = [&](std::string_view key, const std::string& value) {
    text += fmt::format("  {}: {}\n", key, value.empty() ? "none" : yaml_scalar(value));
  };
  for (std::size_t i = 0; i < target.barriers.size(); ++i) add(pair_names()[i], target.barriers.at(i).spelling);
  for (const auto& [key, value] : patterns_of(target)) add(key, *value);
  add("acquire_release", std::string(style_names()[static_cast<std::size_t>(target.acquire_release)]));
  for (const auto& [key, value] : switches_of(target)) text += fmt::format("  {}: {}\n", key, *value);
  return text;
}

}  // namespace fenceline::input
