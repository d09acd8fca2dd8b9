#include "models/jmm/check/pages.h"

#include <utility>

namespace fenceline::jmm::check {

Memory Pages::initial(const isa::Program& program) {
  Memory memory;
  Page page;
  for (const isa::Location& location : program.locations) {
    page.push_back(location.initial);
    if (page.size() == kValues || &location == &program.locations.back())
      memory.push_back(name_of(std::exchange(page, {})));
  }
  return memory;
}

void Pages::write(Memory& memory, LocationId location, Value value) {
  std::uint32_t& name = memory[location / kValues];
  Page page = *pages_[name];
  page[location % kValues] = value;
  name = name_of(std::move(page));
}

std::uint32_t Pages::name_of(Page page) {
  const auto [found, is_new] = names_.try_emplace(std::move(page), pages_.size());
  if (is_new) {
    pages_.push_back(&found->first);
    bytes_ += found->first.size() * sizeof(Value);
  }
  return found->second;
}

}  // namespace fenceline::jmm::check
