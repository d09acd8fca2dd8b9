#include <fmt/core.h>

#include <algorithm>

#include "sim/cli/batch.h"
#include "sim/cli/impossible.h"
#include "sim/cli/run_hint.h"
#include "sim/cli/shard.h"
#include "sim/cli/tally.h"
#include "sim/input/java/several_programs.h"
#include "sim/run/replay.h"

namespace fenceline::cli {
namespace {

bool has_set_size(const ordering::Model& model) {
  return std::min({model.window, model.store_buffer, model.invalidate_queue}) != ordering::kUnlimited;
}

void blame_sizes(Tally& tally, const input::Source& source, const input::Machine& machine, ExploreOptions options) {
  for (std::size_t at = 0; at < tally.claims().size(); ++at) {
    report::Verdict& verdict = tally.answer.verdicts[at];
    if (verdict.examples() > 0) continue;
    options.search.goal = tally.claims()[at].examples().holds;
    verdict.note = sizes_to_blame(source, machine, options);
  }
}

/// Returns whether every outcome replays.
bool replay(const Exploration& found, const input::Machine& machine, std::vector<report::Answer::Row>& rows) {
  std::optional<run::Replayer> replayer;
  for (std::size_t at = 0; at < rows.size(); ++at) {
    const Reached& each = found.outcomes[at];
    if (at == 0 || each.program != found.outcomes[at - 1].program)
      replayer.emplace(*each.program, machine.config, machine.model);
    rows[at].replayed = replayer->fit(each.witness, each.outcome);
  }
  return std::all_of(rows.begin(), rows.end(), [](const auto& row) { return *row.replayed; });
}

class Explorer {
 public:
  Explorer(const Arguments& arguments, bool is_only_input)
      : arguments_(arguments),
        machines_(arguments),
        read_(read_options(arguments)),
        options_(explore_options(arguments)),
        format_(arguments.text("format", "text")),
        is_only_input_(is_only_input) {
    options_.search.witnesses = arguments.has("replay");
  }

  Reply answer(const std::string& file) try {
    return answer_for(file, read_);
  } catch (const input::SeveralPrograms& several) {
    Reply all;
    for (const std::string& name : several.names) {
      Reply reply;
      try {
        reply = answer_for(file, {{}, name});
      } catch (const input::Error& error) {
        reply = failure(arguments_, file, error.what());
      }
      all.out += (format_ == "text" && !all.out.empty() && !reply.out.empty() ? "\n" : "") + reply.out;
      all.errors += reply.errors;
      all.code = worse(all.code, reply.code);
    }
    return all;
  }

 private:
  Reply answer_for(const std::string& file, const input::ReadOptions& read) {
    const auto source = load_program(file, read);
    options_.causes = format_ == "text" || format_ == "csv" || (format_ == "json" && source->java() != nullptr);
    options_.jit = wants_jit(arguments_, *source);
    Reply reply;
    std::vector<report::Answer> answers;
    for (const input::Machine* machine : machines_.all_for(*source))
      answers.push_back(answer_on(file, *source, *machine, reply));
    reply.out = formatted(arguments_, answers);
    if (format_ == "text" && is_only_input_ && read.test == read_.test) reply.out += run_hint(arguments_, answers);
    return reply;
  }

  report::Answer answer_on(const std::string& file, const input::Source& source, const input::Machine& machine,
                           Reply& reply) {
    Exploration found = explore_source(source, machine, options_);
    Tally tally(file, source, machine);
    report::Answer& answer = tally.answer;
    answer.states = found.states;
    answer.filtered = found.filtered;
    answer.limit = found.limit;
    answer.rows.reserve(found.outcomes.size());
    for (Reached& each : found.outcomes) {
      report::Answer::Row& row = tally.add(std::move(each.id), each.outcome, *each.program);
      row.cause = each.cause;
      row.compiled = each.compiled;
    }
    for (const Reached& twin : found.twins) {
      if (source.question || !tally.judge(twin.outcome)) continue;
      std::ranges::lower_bound(answer.rows, twin.id, {}, &report::Answer::Row::id)->is_asked_for = true;
    }
    if (found.limit.empty() && has_set_size(machine.model)) blame_sizes(tally, source, machine, options_);
    reply.code = worse(reply.code, tally.finish());

    if (options_.search.witnesses && !replay(found, machine, answer.rows)) {
      reply.errors += fmt::format("fenceline: {}: an outcome did not replay on {}; this is a fault in fenceline\n",
                                  file, machine.name);
      reply.code = worse(reply.code, Exit::Unmet);
    }
    if (!found.limit.empty() && format_ != "text") {
      reply.errors += fmt::format("fenceline: {}: {}\n", file, report::incomplete_text(machine.name, found.limit));
    }
    return std::move(answer);
  }

  const Arguments& arguments_;
  Machines machines_;
  input::ReadOptions read_;
  ExploreOptions options_;
  std::string format_;
  bool is_only_input_;
};

Exit explore(const Arguments& arguments) {
  const std::vector<std::string> inputs = inputs_of(arguments);
  Explorer explorer(arguments, inputs.size() == 1);
  return answer_each(
      arguments, inputs, [&](const std::string& file) { return explorer.answer(file); },
      arguments.text("format") == "csv" ? report::answer_csv_heading(false) : "");
}

}  // namespace

Command explore_command() {
  std::vector<Option> options{machines_option(),
                              set_option(),
                              {"replay", 0, "", "Play every outcome on the timed machine too."},
                              jit_option(),
                              strategy_option(),
                              thread_option(),
                              class_option(),
                              jobs_option(),
                              shard_option(),
                              format_option({"text", "json", "herd", "csv"})};
  for (const Option& each : limit_options()) options.push_back(each);
  return {"explore",
          "INPUT...",
          "List every outcome that is possible at all.",
          options,
          {"explore message-passing",
           "explore store-buffering -m all  # exits 1, as sc cannot do what the scenario expects",
           "explore tests/ --format herd > fenceline.log"},
          explore};
}

}  // namespace fenceline::cli
