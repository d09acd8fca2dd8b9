#pragma once

#include <map>
#include <memory>
#include <vector>

#include "models/jmm/jit/jit.h"
#include "sim/cli/options.h"
#include "sim/report/compiled.h"

namespace fenceline::cli {

/// The pairs of plain accesses that no rule keeps in order.
isa::Pairs unordered_pairs(ordering::Rules rules);

/// Takes what the JIT may make of a scenario or a Java program to one machine's instructions.
class Compiler {
 public:
  Compiler(const input::Source& source, const input::Machine& machine, const input::CompileOptions& options);

  std::shared_ptr<const isa::Program> code_of(const jmm::Compilation& compilation);
  /// Whether the machine cannot tell it from a compilation that comes before it.
  bool is_repeat(const jmm::Compilation& compilation);
  /// Null for the program as written.
  std::shared_ptr<const report::Compiled> describe(const jmm::Compilation& compilation) const;

 private:
  /// Of one thread's versions.
  struct Known {
    std::map<std::size_t, isa::Thread> lowered;
    std::vector<bool> is_repeat;     ///< for the first ones
    std::vector<isa::Thread> forms;  ///< of those that are no repeats
  };

  isa::Thread lower(std::size_t thread, const jmm::Thread& version) const;
  bool is_repeat(std::size_t thread, std::size_t version);

  const jmm::Program& program_;
  const jmm::Jit& jit_;
  const jmm::Target& target_;
  jmm::Strategy strategy_;
  isa::Pairs unordered_;
  std::vector<Known> known_{program_.threads.size()};
};

/// The code that a seeded run takes.
struct SeededCode {
  std::shared_ptr<const isa::Program> program;
  std::shared_ptr<const report::Compiled> compiled;
};

/// The program as written and, under `--jit on`, its simplest compilations. Seed s takes entry s % size().
std::vector<SeededCode> seeded_code(const input::Source& source, const input::Machine& machine,
                                    const Arguments& arguments);

}  // namespace fenceline::cli
