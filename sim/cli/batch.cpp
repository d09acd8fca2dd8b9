#include "sim/cli/batch.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <span>

#include "sim/cli/progress.h"
#include "sim/cli/shard.h"
#include "sim/input/error.h"
#include "sim/input/named_file.h"
#include "sim/report/answer.h"

namespace fenceline::cli {
namespace {

namespace fs = std::filesystem;
using input::names_program;

std::vector<std::string> programs_in(const std::string& folder) {
  std::vector<std::string> found;
  for (fs::recursive_directory_iterator entry(folder), end; entry != end; ++entry) {
    // Hidden files are editors' and archivers' litter.
    if (entry->path().filename().native().starts_with('.')) {
      entry.disable_recursion_pending();
    } else if (names_program(entry->path()) && !entry->is_directory()) {
      found.push_back(entry->path());
    }
  }
  std::sort(found.begin(), found.end());
  return found;
}

}  // namespace

std::vector<std::string> inputs_of(const Arguments& arguments) {
  std::vector<std::string> inputs;
  for (const std::string& given : arguments.inputs) {
    std::error_code unreadable;
    const bool is_folder = !names_program(given) && fs::is_directory(given, unreadable);
    const std::vector<std::string> inside = is_folder ? programs_in(given) : std::vector<std::string>{};
    if (inside.empty()) inputs.push_back(given);
    inputs.insert(inputs.end(), inside.begin(), inside.end());
  }
  return inputs;
}

std::unique_ptr<input::Source> load_program(const std::string& input, const input::ReadOptions& options) try {
  return input::load_source(input, options);
} catch (const input::Error&) {
  if (std::error_code unreadable; !fs::is_directory(input, unreadable)) throw;
  const std::vector<std::string> inside = programs_in(input);
  throw input::Error(input, 0,
                     inside.empty() ? "there is no .yaml, .litmus or .java file in or below this folder; name such a "
                                      "file, or one that `fenceline examples` lists"
                                    : "this is a folder; name one program, such as " + inside.front());
}

Reply failure(const Arguments& arguments, const std::string& input, const std::string& message) {
  return {arguments.text("format") == "json" ? report::error_json(input, message) : "",
          fmt::format("fenceline: {}\n", message), Exit::BadInput};
}

Exit answer_each(const Arguments& arguments, const std::vector<std::string>& all_inputs,
                 const std::function<Reply(const std::string&)>& answer, const std::string& heading) {
  // Consecutive parts, so that the shards' outputs need only be put end to end.
  const Shard shard = shard_of(arguments);
  const auto start_of = [&](std::size_t part) { return all_inputs.data() + all_inputs.size() * part / shard.count; };
  const std::span inputs(start_of(shard.index), start_of(shard.index + 1));
  const std::string format = arguments.text("format", "text");
  const auto work = [&](std::size_t index) {
    try {
      return answer(inputs[index]);
    } catch (const std::bad_alloc&) {
      Reply reply = failure(arguments, inputs[index], inputs[index] + ": out of memory");
      reply.code = Exit::Limit;
      return reply;
    } catch (const std::exception& error) {
      return failure(arguments, inputs[index], error.what());
    }
  };

  const int jobs = jobs_of(arguments);
  const auto mark = [&](bool ends) {
    if (!arguments.has("shard")) return;
    fmt::print("{}", ShardMark{shard, all_inputs.size(), ends}.line(format == "json"));
    std::fflush(stdout);
  };
  mark(false);
  fmt::print("{}", heading);
  Exit code = Exit::Done;
  Progress progress(inputs.size());
  bool has_printed = false;
  in_parallel(inputs.size(), jobs, work, [&](std::size_t index, const Reply& reply) {
    progress.hide();
    if (!reply.out.empty())
      fmt::print("{}{}", std::exchange(has_printed, true) && format == "text" ? "\n" : "", reply.out);
    if (!reply.errors.empty()) {
      std::fflush(stdout);
      fmt::print(stderr, "{}", reply.errors);
    }
    code = worse(code, reply.code);
    if (index + 1 < inputs.size()) progress.show(index + 1);
    return true;
  });
  mark(true);
  return code;
}

}  // namespace fenceline::cli
