#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "sim/cli/options.h"
#include "sim/explore/search.h"
#include "sim/report/answer.h"

namespace fenceline::cli {

/// One way in which a source can end.
struct Reached {
  std::string id;
  isa::Outcome outcome;
  std::shared_ptr<const isa::Program> program;       ///< the code that gets there
  ordering::Witness witness;                         ///< if the search was asked for witnesses
  std::optional<report::Cause> cause;                ///< if it was asked for causes
  std::shared_ptr<const report::Compiled> compiled;  ///< the rewrites that it needs, if any
};

struct Exploration {
  std::vector<Reached> outcomes;  ///< one for each id, sorted by it
  std::vector<Reached> twins;     ///< others with those ids, which a condition may still tell apart
  std::uint64_t filtered = 0;     ///< outcomes that a litmus test's filter removed
  std::uint64_t states = 0;
  std::string limit;            ///< what cut the search short, if anything did
  std::optional<Reached> goal;  ///< the outcome that met `search.goal`; others may then be missing
};

struct ExploreOptions {
  input::CompileOptions compile;
  explore::Options search;
  bool causes = false;  ///< costs a second search
  bool jit = false;
  bool glance = false;     ///< only the simplest compilations count, so a complete search proves nothing of the others
  bool only_goal = false;  ///< the search is complete once it is known that nothing meets `search.goal`
};

/// The model in which no access passes another.
ordering::Model in_program_order(ordering::Model model);

/// `--max-states` and `--max-memory`.
std::vector<Option> limit_options();
ExploreOptions explore_options(const Arguments& arguments);

/// Whether a search that lists all outcomes counts the compiler's: `--jit`, or else for a .java file.
bool wants_jit(const Arguments& arguments, const input::Source& source);

/// Every outcome of a source on a machine.
Exploration explore_source(const input::Source& source, const input::Machine& machine, const ExploreOptions& options);

}  // namespace fenceline::cli
