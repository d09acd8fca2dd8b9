#pragma once

#include <string>
#include <vector>

#include "models/isa/program.h"
#include "models/jmm/mode.h"

namespace fenceline::jmm {

struct Program;

/// The variable that a location holds.
struct Field {
  std::string name;        ///< `Box.value`; an array's elements go by the field or local that first held the array
  isa::Value object = 0;   ///< the address of the object or array that it is part of; a reference is such an address
  bool reference = false;  ///< whether it holds a reference
  bool boolean = false;
};

/// A Java program before any rewrite or barrier, on no machine in particular. Updates are Op::Atomic and
/// Op::CompareAndSwap, a freeze is an Op::Delay, and only a bare barrier is an Op::Fence. Output is an Op::Delay in
/// Mode::Internal, whose `a` is a printed value and whose `b` stands for the words around it.
///
/// What runs before the first thread starts (static initialisers, a test's constructor, the head of `main`) has been
/// run already: it is the locations' initial values, and happens before everything here.
struct Actions {
  isa::Program program;                  ///< with the same locations and observations as on every machine
  std::vector<std::vector<Mode>> modes;  ///< by thread and instruction
  /// Likewise, the locations that each may access. Unlike an isa::LocationSet, this holds none too many.
  std::vector<std::vector<std::vector<isa::LocationId>>> touches;
  std::vector<Field> fields;  ///< by location
};

Actions actions_of(const Program& program);

}  // namespace fenceline::jmm
