#pragma once

#include <functional>
#include <string>

#include "sim/cli/command.h"

namespace fenceline::cli {

/// What one piece of work has to say.
struct Reply {
  std::string out;
  std::string errors;
  Exit code = Exit::Done;
};

/// What `-j` asks for.
int jobs_of(const Arguments& arguments);

/// Does `work` for each index below `count`, in up to `jobs` processes, and gives the replies to `take` in order,
/// for as long as that returns true. Processes, since SystemC has one kernel in each. Throws if a worker dies.
void in_parallel(std::size_t count, int jobs, const std::function<Reply(std::size_t)>& work,
                 const std::function<bool(std::size_t, const Reply&)>& take);

}  // namespace fenceline::cli
