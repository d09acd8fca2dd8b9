#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "models/isa/instruction.h"

namespace fenceline::isa {

using LocationId = std::uint32_t;
inline constexpr LocationId kNoLocation = ~LocationId{0};
inline constexpr std::size_t kMaxThreads = 64;

/// Where an instruction came from.
struct Origin {
  int line = 0;          ///< in the user's file, from 1
  std::string spelling;  ///< the instruction as this machine writes it: `dmb ish`
  std::string source;    ///< the statement it was lowered from; empty when the user wrote the instruction itself
};

struct Thread {
  std::string name;
  std::vector<Instruction> code;
  std::vector<Origin> origins;   ///< one for each instruction
  std::vector<Value> registers;  ///< the starting value of every register
};

/// One variable, field or array element. It holds one value and is only ever accessed whole.
struct Location {
  std::string name;
  Value address = 0;
  Value initial = 0;
  /// Whether the user put it where it is. If so it shares a cache line with its placed neighbours in every engine. If
  /// not, the search and its replays give it a line of its own, and only sampled runs go by the address.
  bool placed = false;
  LocationSet bit = 0;  ///< if a search has chosen another than `location_bit`
};

/// A copy that a cache holds when a timed run starts.
struct StartingCopy {
  LocationId location = 0;
  int core = 0;
  std::string state;  ///< a state of the machine's protocol
};

/// One of the final values that make up an outcome: a thread's register or, with no thread, a location.
struct Observation {
  std::string name;
  int thread = -1;
  std::uint32_t index = 0;
  bool any = false;  ///< a count of a spin loop's passes: the engines report 0, and it is shown as `*`
};

/// What every front end produces and every engine runs.
struct Program {
  std::vector<Thread> threads;
  std::vector<Location> locations;  ///< by rising address
  std::vector<StartingCopy> starting_copies;
  std::vector<Observation> observations;

  LocationId location_at(Value address) const {
    const auto found = std::partition_point(locations.begin(), locations.end(),
                                            [address](const Location& each) { return each.address < address; });
    const bool exists = found != locations.end() && found->address == address;
    return exists ? static_cast<LocationId>(found - locations.begin()) : kNoLocation;
  }

  LocationSet bit_of(LocationId id) const {
    return id != kNoLocation && locations[id].bit != 0 ? locations[id].bit : location_bit(id);
  }

  /// Whether the user placed this location on the line of the one before it.
  bool shares_line_with_previous(LocationId id, int line_bytes) const {
    return id > 0 && locations[id].placed && locations[id - 1].placed &&
           locations[id].address / line_bytes == locations[id - 1].address / line_bytes;
  }
};

enum class Ending : std::uint8_t {
  Finished,
  Error,     ///< a thread reached an Op::Fail, or an address at which there is no location
  Stale,     ///< a thread can spin for ever, though every thread runs and every buffer drains
  Deadlock,  ///< every thread that is left waits for a monitor or another thread
};

struct Outcome {
  Ending ending = Ending::Finished;
  std::vector<Value> values;  ///< one for each observation; they name the outcome only when it is Finished
  int thread = -1;            ///< a thread that failed or hangs
  Pc pc = 0;                  ///< where it does

  /// Whether users would call the two the same outcome.
  bool same_as(const Outcome& other) const {
    return ending == other.ending && (ending != Ending::Finished || values == other.values);
  }
};

}  // namespace fenceline::isa
