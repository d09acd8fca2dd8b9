#include "sim/cli/impossible.h"

#include <fmt/format.h>

#include "sim/explore/explain.h"

namespace fenceline::cli {
namespace {

using explore::Explanation;

std::string setting_of(Explanation::Size size, const input::Machine& machine) {
  const ordering::Model& model = machine.model;
  if (size == Explanation::Size::Window) return fmt::format("core.window={}", model.window);
  if (size == Explanation::Size::StoreBuffer) return fmt::format("store_buffer.entries={}", model.store_buffer);
  if (!machine.config.protocol.invalidates()) return "protocol=" + machine.protocol;
  return fmt::format("invalidate_queue.entries={}", model.invalidate_queue);
}

Explanation explain(const input::Source& source, const input::Machine& machine, const ExploreOptions& options,
                    bool sizes_only) {
  explore::Options search = options.search;
  search.goal = [&](const isa::Outcome& outcome) { return source.counts(outcome) && options.search.goal(outcome); };
  return explore::explain(*source.compile(machine, options.compile), machine.model, search, sizes_only);
}

}  // namespace

std::string why_impossible(const input::Source& source, const input::Machine& machine, const ExploreOptions& options) {
  const Explanation found = explain(source, machine, options, false);
  if (found.kind == Explanation::Kind::Unknown) {
    return "Which rules exclude it is unknown: the searches with rules switched off reached their limit.\n";
  }
  if (found.kind == Explanation::Kind::Coherence) {
    return fmt::format(
        "No ordering rule is to blame: coherence{} or the program's values exclude it, whatever the rules.\n",
        source.filter ? ", the filter" : "");
  }
  const bool is_one = found.sizes.size() + found.rules.size() == 1;
  std::string text =
      fmt::format("It could happen without {}{}:\n", is_one ? "this" : "all of these",
                  found.is_smallest ? "" : " (a smaller set may do; the search for one reached its limit)");
  for (const Explanation::Size size : found.sizes) text += fmt::format("  the setting {}\n", setting_of(size, machine));
  for (const ordering::Rule rule : found.rules) {
    const ordering::RuleText& words = ordering::text_of(rule);
    text += fmt::format("  {} (--set rules.{}=false)\n    {}\n", words.name, words.key, words.meaning);
  }
  return text;
}

std::string what_the_compiler_adds(const input::Source& source, const input::Machine& machine, ExploreOptions options) {
  if (options.jit || source.java() == nullptr) return "";
  options.jit = options.only_goal = true;
  if (!explore_source(source, machine, options).goal) return "";
  return "That is for the program as written. A compiler's rewrites make it possible: add --jit on.\n";
}

std::string sizes_to_blame(const input::Source& source, const input::Machine& machine, const ExploreOptions& options) {
  std::vector<std::string> settings;
  for (const Explanation::Size size : explain(source, machine, options, true).sizes)
    settings.push_back(setting_of(size, machine));
  return settings.empty() ? ""
                          : fmt::format("Ruled out by {}, not by the ordering rules.", fmt::join(settings, " and "));
}

}  // namespace fenceline::cli
