// Answers in the forms that programs read.

#include <fmt/format.h>

#include <array>

#include "sim/report/compiled.h"
#include "sim/report/csv.h"
#include "sim/report/json_line.h"
#include "sim/report/statistics_json.h"

namespace fenceline::report {
namespace {

constexpr std::array<std::string_view, 6> kKinds{"exists", "~exists", "forall", "never", "sometimes", "always"};
constexpr std::array<std::string_view, 3> kCauses{"interleaving", "hardware", "compiler"};

std::string_view name_of(Verdict::Kind kind) { return kKinds.at(static_cast<std::size_t>(kind)); }
std::string_view name_of(Cause cause) { return kCauses.at(static_cast<std::size_t>(cause)); }

OrderedJson compiled_json(const Compiled& compiled) {
  OrderedJson threads = OrderedJson::array();
  for (const Compiled::Thread& thread : compiled.threads) {
    OrderedJson json{{"thread", thread.name}};
    for (const auto& [name, what] : thread.rewrites) json["rewrites"].push_back({{"name", name}, {"what", what}});
    for (const jmm::ListingLine& line : thread.compiled) json["source"].push_back(line.text);
    threads.push_back(std::move(json));
  }
  return threads;
}

OrderedJson row_json(const Answer::Row& row) {
  OrderedJson json;
  json["id"] = row.id;
  if (row.count > 0) json["count"] = row.count;
  if (row.seed) json["seed"] = *row.seed;
  if (row.cause) json["reached_by"] = name_of(*row.cause);
  if (row.compiled) json["compiled"] = compiled_json(*row.compiled);
  if (row.replayed) json["replayed"] = *row.replayed;
  if (!row.note.empty()) json["note"] = row.note;
  return json;
}

OrderedJson expectation_json(const Verdict& verdict) {
  OrderedJson json{{"kind", name_of(verdict.kind)},
                   {"condition", verdict.condition},
                   {"holds", verdict.holds},
                   {"fails", verdict.fails},
                   {"unmet", verdict.is_unmet}};
  if (!verdict.note.empty()) json["note"] = verdict.note;
  return json;
}

}  // namespace

std::string answer_json(const Answer& answer) {
  OrderedJson json = OrderedJson::object();
  // Growing would copy every member, since keys are constant.
  json.get_ref<OrderedJson::object_t&>().reserve(16);
  json["file"] = answer.file;
  json["name"] = answer.name;
  json["machine"] = answer.machine;
  if (answer.runs == 0) json["complete"] = answer.limit.empty();
  if (answer.runs == 0) json["states"] = answer.states;
  if (answer.runs > 0) json["runs"] = answer.runs;
  if (answer.cycles) json["cycles"] = *answer.cycles;
  if (!answer.limit.empty()) json["limit"] = answer.limit;
  if (!answer.observation().empty()) json["observation"] = answer.observation();
  if (answer.filtered > 0) json["filtered"] = answer.filtered;
  for (const Verdict& verdict : answer.verdicts) {
    if (verdict.is_expectation()) json["expect"].push_back(expectation_json(verdict));
  }
  if (!answer.notes.empty()) json["notes"] = answer.notes;
  OrderedJson& rows = json["outcomes"] = OrderedJson::array();
  for (const Answer::Row& row : answer.rows) rows.push_back(row_json(row));
  if (answer.statistics) add_statistics(json, *answer.statistics);
  return json_line(json) + '\n';
}

std::string error_json(const std::string& file, const std::string& message) {
  return json_line({{"file", file}, {"error", message}}) + '\n';
}

std::string answer_herd(const Answer& answer) {
  using Kind = Verdict::Kind;
  const Verdict verdict =
      answer.verdicts.empty() ? Verdict{Kind::Forall, "true", answer.rows.size()} : answer.verdicts[0];
  const bool forbids = verdict.kind == Kind::NotExists || verdict.kind == Kind::Never;
  const Kind quantifier = verdict.is_universal() ? Kind::Forall : forbids ? Kind::NotExists : Kind::Exists;
  std::string name = answer.name;
  std::replace(name.begin(), name.end(), ' ', '-');

  std::string log = fmt::format("Test {} {}\n", name,
                                verdict.is_universal() ? "Required"
                                : forbids              ? "Forbidden"
                                                       : "Allowed");
  const auto out = std::back_inserter(log);
  fmt::format_to(out, fmt::runtime(answer.runs == 0 ? "States {}\n" : "Histogram ({} states)\n"), answer.rows.size());
  for (const Answer::Row& row : answer.rows) {
    if (answer.runs > 0) fmt::format_to(out, "{:<6}{}>", row.count, row.is_asked_for ? '*' : ':');
    log.append(printable(row.id)).push_back('\n');
  }
  // "Loop" is herd7's mark for a search that left executions out.
  const bool is_ok = (verdict.examples() > 0) == (quantifier == Kind::Exists);
  fmt::format_to(out, "{}{}\nWitnesses\nPositive: {} Negative: {}\nCondition {} ({})\n",
                 answer.limit.empty() ? "" : "Loop ", is_ok ? "Ok" : "No", forbids ? verdict.fails : verdict.holds,
                 forbids ? verdict.holds : verdict.fails, name_of(quantifier), verdict.condition);
  if (const std::string_view observation = answer.observation(); !observation.empty()) {
    fmt::format_to(out, "Observation {} {} {} {}\n", name, observation, verdict.holds, verdict.fails);
  }
  return log + '\n';
}

std::string answer_csv_heading(bool of_runs) {
  return fmt::format("file,name,machine,complete,outcome,asked_for,{}\n",
                     of_runs ? "count,seed,mean_cycles" : "reached_by,replayed");
}

std::string answer_csv(const Answer& answer) {
  const auto word = [](bool yes) { return yes ? "true" : "false"; };
  std::string lines;
  for (const Answer::Row& row : answer.rows) {
    std::vector<std::string> cells{answer.file, answer.name,           answer.machine, word(answer.limit.empty()),
                                   row.id,      word(row.is_asked_for)};
    if (answer.runs > 0) {
      cells.insert(cells.end(), {std::to_string(row.count), row.seed ? std::to_string(*row.seed) : "",
                                 std::to_string(row.total_cycles / row.count)});
    } else {
      cells.insert(cells.end(),
                   {std::string(row.cause ? name_of(*row.cause) : ""), row.replayed ? word(*row.replayed) : ""});
    }
    lines += csv_line(cells);
  }
  return lines;
}

}  // namespace fenceline::report
