#pragma once

#include <functional>
#include <string>
#include <vector>

#include "sim/cli/workers.h"
#include "sim/input/source.h"

namespace fenceline::cli {

/// The inputs in order, with each folder replaced by the programs in and below it, sorted. A folder that holds none
/// stays as it is.
std::vector<std::string> inputs_of(const Arguments& arguments);

/// As input::load_source, but for a folder it says what to name instead.
std::unique_ptr<input::Source> load_program(const std::string& input, const input::ReadOptions& options);

/// The reply for an input that cannot be answered.
Reply failure(const Arguments& arguments, const std::string& input, const std::string& message);

/// Prints `answer` for each input of the `--shard`, in order, working on as many cores as `-j` allows. An input for
/// which it throws gets a message, and the rest go on. `heading` goes before the first answer.
Exit answer_each(const Arguments& arguments, const std::vector<std::string>& all_inputs,
                 const std::function<Reply(const std::string&)>& answer, const std::string& heading = "");

}  // namespace fenceline::cli
