#include "sim/cli/compiler.h"

#include <algorithm>

#include "models/jmm/jit/canonical.h"
#include "models/jmm/lower.h"
#include "models/jmm/steps.h"

namespace fenceline::cli {

isa::Pairs unordered_pairs(ordering::Rules rules) {
  using ordering::Rule;
  const auto unless = [rules](Rule rule, isa::Pairs pair) { return rules.has(rule) ? 0 : pair; };
  return static_cast<isa::Pairs>(
      unless(Rule::LoadsInOrder, isa::kLoadLoad) | unless(Rule::StoresWaitForLoads, isa::kLoadStore) |
      unless(Rule::LoadsWaitForStores, isa::kStoreLoad) | unless(Rule::StoresInOrder, isa::kStoreStore));
}

Compiler::Compiler(const input::Source& source, const input::Machine& machine, const input::CompileOptions& options)
    : program_(*source.java()),
      jit_(*source.jit()),
      target_(machine.target),
      strategy_(options.strategy),
      // A window or a buffer that can fill up holds accesses back by their places in the code.
      unordered_(std::min(machine.model.window, machine.model.store_buffer) == ordering::kUnlimited
                     ? unordered_pairs(machine.model.rules)
                     : 0) {}

isa::Thread Compiler::lower(std::size_t thread, const jmm::Thread& version) const {
  return jmm::lower_thread(program_, thread, version, target_, strategy_);
}

bool Compiler::is_repeat(std::size_t thread, std::size_t version) {
  Known& known = known_[thread];
  const auto first_spare = static_cast<isa::Register>(program_.threads[thread].registers.size());
  while (known.is_repeat.size() <= version) {
    const jmm::Thread& next = jit_.versions(thread)[known.is_repeat.size()].thread;
    isa::Thread form = lower(thread, jmm::jit::canonical_form(next, unordered_, first_spare));
    known.is_repeat.push_back(std::ranges::find(known.forms, form.code, &isa::Thread::code) != known.forms.end());
    if (!known.is_repeat.back()) known.forms.push_back(std::move(form));
  }
  return known.is_repeat[version];
}

bool Compiler::is_repeat(const jmm::Compilation& compilation) {
  for (std::size_t i = 0; i < compilation.size(); ++i) {
    if (is_repeat(i, compilation[i])) return true;
  }
  return false;
}

std::shared_ptr<const isa::Program> Compiler::code_of(const jmm::Compilation& compilation) {
  std::vector<isa::Thread> threads;
  for (std::size_t i = 0; i < compilation.size(); ++i) {
    const auto [entry, is_new] = known_[i].lowered.try_emplace(compilation[i]);
    if (is_new) entry->second = lower(i, jit_.versions(i)[compilation[i]].thread);
    threads.push_back(entry->second);
  }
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
