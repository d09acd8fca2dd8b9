#pragma once

#include <string>

#include "sim/report/check/findings.h"

namespace fenceline::report::check {

using jmm::check::Action;
using jmm::check::EventId;
using jmm::check::Execution;
using jmm::check::Link;

/// Actions in the words of the user's program.
class ActionNames {
 public:
  explicit ActionNames(const Findings& findings) : findings_(findings), program_(findings.actions->program) {}

  const std::string& thread(int thread) const { return program_.threads[thread].name; }
  const isa::Origin& origin(int thread, isa::Pc pc) const { return program_.threads[thread].origins[pc]; }
  int line(const Action& action) const { return origin(action.thread, action.pc).line; }
  /// Whether the user would know of it; the run-time's own book-keeping is left out.
  static bool is_shown(const Action& action) {
    return action.is_external() || (action.mode != jmm::Mode::Internal && action.mode != jmm::Mode::None);
  }

  std::string value(isa::LocationId location, isa::Value value) const;
  /// `write x = 1`, `read y: 0`, `lock this`.
  std::string brief(const Action& action) const;
  /// `writer: write x = 1`.
  std::string with_thread(const Action& action) const;
  /// Its thread, line and brief.
  nlohmann::ordered_json json(const Action& action) const;
  /// `the initial x = 0`.
  std::string initial(isa::LocationId location) const;

 private:
  const Findings& findings_;
  const isa::Program& program_;
};

}  // namespace fenceline::report::check
