#include "sim/cli/compiler.h"

#include <algorithm>

#include "models/jmm/lower.h"
#include "models/jmm/steps.h"

namespace fenceline::cli {

const Compiler::Lowered& Compiler::lowered(std::size_t thread, std::size_t version) {
  std::vector<Lowered>& all = lowered_[thread];
  while (all.size() <= version) {
    isa::Thread made =
        jmm::lower_thread(program_, thread, jit_.versions(thread)[all.size()].thread, target_, strategy_);
    const bool is_repeat = std::ranges::any_of(all, [&made](const Lowered& each) {
      return each.thread.code == made.code && each.thread.registers == made.registers;
    });
    all.push_back({std::move(made), is_repeat});
  }
  return all[version];
}

bool Compiler::is_repeat(const jmm::Compilation& compilation) {
  for (std::size_t i = 0; i < compilation.size(); ++i) {
    if (lowered(i, compilation[i]).is_repeat) return true;
  }
  return false;
}

std::shared_ptr<const isa::Program> Compiler::code_of(const jmm::Compilation& compilation) {
  std::vector<isa::Thread> threads;
  for (std::size_t i = 0; i < compilation.size(); ++i) threads.push_back(lowered(i, compilation[i]).thread);
  return std::make_shared<const isa::Program>(jmm::link(program_, std::move(threads)));
}

std::shared_ptr<const report::Compiled> Compiler::describe(const jmm::Compilation& compilation) const {
  auto compiled = std::make_shared<report::Compiled>();
  for (std::size_t i = 0; i < compilation.size(); ++i) {
    if (compilation[i] == 0) continue;
    const jmm::Version& version = jit_.versions(i)[compilation[i]];
    compiled->threads.push_back({i,
                                 version.thread.name,
                                 {},
                                 jmm::listing_of(program_, i, program_.threads[i]),
                                 jmm::listing_of(program_, i, version.thread)});
    for (const jmm::Rewrite& each : version.rewrites) {
      compiled->threads.back().rewrites.push_back({std::string(each.name()), each.what});
    }
  }
  return compiled->threads.empty() ? nullptr : compiled;
}

std::vector<SeededCode> seeded_code(const input::Source& source, const input::Machine& machine,
                                    const Arguments& arguments) {
  constexpr std::size_t kMostCompilations = 64;
  const input::CompileOptions options = compile_options(arguments);
  std::vector<SeededCode> all{{source.compile(machine, options)}};
  if (arguments.text("jit") != "on" || source.java() == nullptr) return all;
  Compiler compiler(source, machine, options);
  source.jit()->for_each_compilation([&](const jmm::Compilation& each) {
    all.push_back({compiler.code_of(each), compiler.describe(each)});
    return all.size() < kMostCompilations;
  });
  return all;
}

}  // namespace fenceline::cli
