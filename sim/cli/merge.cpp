#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>

#include "sim/cli/batch_shards.h"
#include "sim/cli/shard.h"
#include "sim/cli/sweep_journal.h"
#include "sim/cli/sweep_output.h"
#include "sim/input/error.h"
#include "sim/report/output_file.h"

namespace fenceline::cli {
namespace {

Exit merge_sweep(const std::vector<input::Text>& files, const Arguments& arguments) {
  report::SweepRows rows;
  for (const input::Text& each : files) rows.add_text(each.file, each.contents);
  if (const std::string missing = rows.missing(); !missing.empty()) {
    throw input::Error("", 0, missing + "; name the file of every shard");
  }
  return publish(rows, arguments);
}

Exit merge_batch(const std::vector<input::Text>& files, const Arguments& arguments) {
  for (const std::string_view option : {"plot", "show", "format"}) {
    if (arguments.has(option)) throw input::Error("", 0, fmt::format("--{} is for the CSV files of a sweep", option));
  }
  const std::string merged = joined_shards(files);
  if (arguments.has("output")) {
    report::save_file(arguments.text("output"), merged);
  } else {
    fmt::print("{}", merged);
  }
  return Exit::Done;
}

/// Also one that a spreadsheet has saved in another form, which must be refused and not passed through.
bool is_of_sweep(const input::Text& file) {
  const std::string start = file.contents.substr(0, 4096);
  return boost::icontains(start, "bus_use") && boost::icontains(start, "rows") && boost::icontains(start, "sweep") &&
         !ShardMark::in(start.substr(0, start.find('\n') + 1));
}

Exit merge(const Arguments& arguments) {
  std::vector<input::Text> files;
  for (const std::string& file : arguments.inputs) files.push_back({file, contents_of(file)});
  return (std::ranges::any_of(files, is_of_sweep) ? merge_sweep : merge_batch)(files, arguments);
}

}  // namespace

Command merge_command() {
  return {"merge",
          "INPUT...",
          "Join the shards of a sweep or a batch; or show or plot a saved sweep.",
          sweep_output_options(),
          {"merge FIRST.csv SECOND.csv -o all.csv --plot all.html", "merge SAVED.csv --show cycles,bus_use"},
          merge};
}

}  // namespace fenceline::cli
