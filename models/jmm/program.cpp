#include "models/jmm/program.h"

#include <algorithm>

namespace fenceline::jmm {
namespace {

bool drop_unused(Body& body, const std::vector<bool>& used) {
  bool dropped = std::erase_if(body, [&](const Statement& it) {
                   return it.kind == Statement::Kind::Compute && (it.dst == isa::kNoRegister || !used[it.dst]);
                 }) > 0;
  for (Statement& it : body) {
    for (Body* part : {&it.body, &it.otherwise}) dropped = drop_unused(*part, used) || dropped;
  }
  return dropped;
}

}  // namespace

isa::Function negation(isa::Function comparison) {
  using isa::Function;
  switch (comparison) {
    case Function::Equal: return Function::NotEqual;
    case Function::NotEqual: return Function::Equal;
    case Function::Less: return Function::GreaterEqual;
    case Function::GreaterEqual: return Function::Less;
    case Function::Greater: return Function::LessEqual;
    case Function::LessEqual: return Function::Greater;
    case Function::LessUnsigned: return Function::GreaterEqualUnsigned;
    default: return Function::LessUnsigned;
  }
}

void drop_unused_computations(Thread& thread, const std::vector<Register>& observed) {
  for (bool dropped = true; dropped;) {
    std::vector<bool> used(thread.registers.size());
    for (const Register reg : observed) used[reg] = true;
    for_each_statement(thread.body,
                       [&](const Statement& it) { for_each_use(it, [&](Register reg) { used[reg] = true; }); });
    dropped = drop_unused(thread.body, used);
  }
}

}  // namespace fenceline::jmm
