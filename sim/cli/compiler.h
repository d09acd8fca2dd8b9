#pragma once

#include <memory>
#include <vector>

#include "models/jmm/jit/jit.h"
#include "sim/cli/options.h"
#include "sim/report/compiled.h"

namespace fenceline::cli {

/// Takes what the JIT may make of a scenario or a Java program to one machine's instructions.
class Compiler {
 public:
  Compiler(const input::Source& source, const input::Machine& machine, const input::CompileOptions& options)
      : program_(*source.java()), jit_(*source.jit()), target_(machine.target), strategy_(options.strategy) {}

  std::shared_ptr<const isa::Program> code_of(const jmm::Compilation& compilation);
  /// Whether it has the instructions of a compilation that comes before it.
  bool is_repeat(const jmm::Compilation& compilation);
  /// Null for the program as written.
  std::shared_ptr<const report::Compiled> describe(const jmm::Compilation& compilation) const;

 private:
  struct Lowered {
    isa::Thread thread;
    bool is_repeat = false;
  };

  const Lowered& lowered(std::size_t thread, std::size_t version);

  const jmm::Program& program_;
  const jmm::Jit& jit_;
  const jmm::Target& target_;
  jmm::Strategy strategy_;
  std::vector<std::vector<Lowered>> lowered_{program_.threads.size()};  ///< by thread, its first versions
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
