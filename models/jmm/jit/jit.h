#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "models/jmm/program.h"

// What a just-in-time compiler may make of a program: named rewrites that the Java Memory Model permits.
namespace fenceline::jmm {

struct Rewrite {
  enum class Kind : std::uint8_t {
    Reorder,
    RedundantRead,
    Forward,
    Hoist,
    Speculate,
    FoldBranch,
    FoldValue,
    IntoMonitor,
    PublishEarly,
  };

  Kind kind = Kind::Reorder;
  std::string what;  ///< `the read of y (line 9) moves above the write of x (line 8)`

  std::string_view name() const;
};

/// One way to compile a thread.
struct Version {
  Thread thread;
  std::vector<Rewrite> rewrites;
};

/// A version for each thread, by its index among that thread's.
using Compilation = std::vector<std::size_t>;

class Jit {
 public:
  static constexpr std::size_t kMaxVersions = 600;  ///< of one thread

  /// The program must outlive it.
  explicit Jit(const Program& program);

  /// The first is the thread as written; the rest follow by their number of rewrites.
  const std::vector<Version>& versions(std::size_t thread) const { return versions_[thread]; }

  /// Visits every compilation but the program as written, those with the fewest rewrites first, for as long as `visit`
  /// returns true. Returns whether it has visited all that the rewrites can make.
  bool for_each_compilation(const std::function<bool(const Compilation&)>& visit) const;

  /// How many compilations there are; infinite if a thread has more versions than were made.
  double count() const;

  /// No compilation has an outcome beyond these, if they are known; see ceiling.h. The first call is a search.
  const std::optional<std::vector<isa::Outcome>>& ceiling() const;

 private:
  const Program& program_;
  std::vector<std::vector<Version>> versions_;
  bool has_all_versions_ = true;
  mutable bool has_sought_ceiling_ = false;
  mutable std::optional<std::vector<isa::Outcome>> ceiling_;
};

}  // namespace fenceline::jmm
