#pragma once

#include <boost/container_hash/hash.hpp>
#include <unordered_map>
#include <vector>

#include "models/jmm/check/action.h"

namespace fenceline::jmm::check {

/// A value for each location, as the names of its pages. Equal contents have equal names.
using Memory = std::vector<std::uint32_t>;

/// Keeps each page of values once, so that a step in a long array does not copy the array.
class Pages {
 public:
  Memory initial(const isa::Program& program);
  Value read(const Memory& memory, LocationId location) const {
    return (*pages_[memory[location / kValues]])[location % kValues];
  }
  void write(Memory& memory, LocationId location, Value value);

  std::size_t bytes() const { return bytes_; }

 private:
  using Page = std::vector<Value>;
  static constexpr std::size_t kValues = 32;

  std::uint32_t name_of(Page page);

  std::unordered_map<Page, std::uint32_t, boost::hash<Page>> names_;
  std::vector<const Page*> pages_;
  std::size_t bytes_ = 0;
};

}  // namespace fenceline::jmm::check
