#include <fmt/core.h>

#include "sim/cli/playback.h"
#include "sim/cli/progress.h"
#include "sim/cli/run_trace.h"
#include "sim/cli/shard.h"
#include "sim/cli/sweep_journal.h"
#include "sim/cli/sweep_output.h"
#include "sim/cli/sweep_plan.h"
#include "sim/report/csv.h"
#include "sim/report/output_file.h"

namespace fenceline::cli {
namespace {

Exit sweep(const Arguments& arguments) {
  const Shard shard = shard_of(arguments);
  const int jobs = jobs_of(arguments);
  SweepPlan plan(arguments);
  // What would fail at the end fails now.
  shown_figures(arguments, plan.heading());
  if (arguments.has("plot")) const report::OutputFile is_writable(arguments.text("plot"));

  std::optional<SweepJournal> journal;
  if (arguments.has("output")) journal.emplace(arguments.text("output"), plan.heading(), plan.fingerprint());
  report::SweepRows rows = journal ? journal->earlier() : report::SweepRows(plan.heading());
  std::vector<std::size_t> left;
  for (std::size_t row = shard.index; row < plan.rows(); row += shard.count) {
    if (!rows.has(row + 1)) left.push_back(row);
  }
  const std::size_t kept = rows.size();
  if (kept > 0) fmt::print(stderr, "fenceline: resuming with {} rows done and {} to do\n", kept, left.size());

  const auto work = [&](std::size_t at) {
    try {
      const std::string line = report::csv_line(plan.run(left[at]));
      if (journal) journal->append(line);
      return Reply{line};
    } catch (const std::exception& error) {
      return Reply{"", error.what(), Exit::BadInput};
    }
  };
  {
    Progress progress(kept + left.size(), true);
    in_parallel(left.size(), jobs, work, [&](std::size_t /*at*/, const Reply& reply) {
      if (reply.code != Exit::Done) throw std::runtime_error(reply.errors);
      rows.add_line(reply.out);
      progress.show(rows.size());
      return true;
    });
  }
  const Exit code = publish(rows, arguments);
  if (journal) journal->remove();
  return code;
}

}  // namespace

Command sweep_command() {
  std::vector<Option> options{
      machines_option(),
      {"set",
       0,
       "KEY=VALUES",
       "A setting's values: a list such as 1,2,4, or a range such as 1..8 or 1KiB..64KiB.",
       {},
       true},
      {"copies", 0, "VALUES", "How many copies there are of a scenario's thread that has `copies`."},
      {"seed", 0, "VALUES", "The seeds; with --runs, the first. Default: 1."},
      {"runs", 0, "N", "Use this many seeds."},
      untimed_option(),
      strategy_option(),
      thread_option(),
      class_option(),
      max_cycles_option(),
      jobs_option(),
      shard_option()};
  for (const Option& each : sweep_output_options()) options.push_back(each);
  return {
      "sweep",
      "INPUT...",
      "Show how the counters move as settings change.",
      options,
      {"sweep traces/matrix.trace --set cache.size=512..8KiB --set protocol=msi,mesi -o sizes.csv --plot sizes.html",
       "sweep spin-lock-fixed --copies 1..8:x2 --runs 3"},
      sweep};
}

}  // namespace fenceline::cli
