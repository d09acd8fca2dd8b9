#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "sim/report/fix_report.h"
#include "sim/report/terminal.h"

namespace fenceline::report {
namespace {

std::string machines_where(const Fix& fix, std::optional<bool> possible = std::nullopt) {
  std::vector<std::string> names;
  for (const Fix::Machine& each : fix.machines) {
    if (each.possible == possible.value_or(each.possible)) names.push_back(each.name);
  }
  return fmt::to_string(fmt::join(names, ", "));
}

std::string heading(const Fix& fix) {
  const std::string possible = machines_where(fix, true);
  const std::string impossible = machines_where(fix, false);
  const std::string verdict = !possible.empty()                         ? "possible on " + possible
                              : fix.verdict == Fix::Verdict::Impossible ? "already impossible on " + impossible
                                                                        : "unknown on " + impossible;
  const bool is_mixed = !possible.empty() && !impossible.empty() && fix.limit.empty();
  const bool needs_example =
      fix.is_java && fix.verdict == Fix::Verdict::Repaired && !possible.empty() && fix.example != fix.outcome;
  return fmt::format("{}: {}{}: {}{}", fix.name, verdict, is_mixed ? " (not on " + impossible + ")" : "",
                     printable(fix.outcome), needs_example ? ", such as '" + printable(fix.example) + "'" : "");
}

std::string listed(const std::vector<Fix::Step>& steps, std::string_view between) {
  std::vector<std::string> lines;
  for (const Fix::Step& step : steps) lines.push_back(fmt::format("line {}, {}", step.line, printable(step.summary)));
  return fmt::to_string(fmt::join(lines, between));
}

std::string painted_diff(const std::string& diff, TextStyle style) {
  std::string text;
  std::istringstream lines(diff);
  for (std::string line; std::getline(lines, line);) {
    const Ink ink = line[0] == '+' ? Ink::Green : line[0] == '-' ? Ink::Red : line[0] == '@' ? Ink::Cyan : Ink::Plain;
    // In a pipe the bytes stay as they are, for `patch`.
    const auto is_control = [](unsigned char letter) { return letter < ' ' && letter != '\t'; };
    if (style.colour) std::replace_if(line.begin(), line.end(), is_control, ' ');
    text += paint(line, ink, style.colour) + '\n';
  }
  return text;
}

/// The columns of cycles come first, since the changes take several long lines.
std::string costs(const Fix& fix, TextStyle style) {
  const auto rows = fix_table(fix);
  std::vector<std::size_t> widths(rows.front().size() - 1);
  for (const auto& row : rows) {
    for (std::size_t i = 0; i < widths.size(); ++i) widths[i] = std::max(widths[i], columns_of(row[i]));
  }
  std::string text;
  for (const auto& row : rows) {
    std::string line = fmt::format("  {:<{}}", row[0], widths[0]);
    for (std::size_t i = 1; i < widths.size(); ++i) line += fmt::format("  {:>{}}", row[i], widths[i]);
    const std::string indent(columns_of(line) + 2, ' ');
    if (!row.back().empty()) line += "  ";
    for (const char letter : row.back()) line += letter == '\n' ? '\n' + indent : std::string(1, letter);
    text += paint(line, &row == rows.data() ? Ink::Dim : Ink::Plain, style.colour) + '\n';
  }
  return text;
}

std::string repaired(const Fix& fix, TextStyle style) {
  std::string text =
      paragraph(fmt::format("{} makes it impossible on {}{}:",
                            fix.chosen == 0 ? "The cheapest repair found" : fmt::format("Repair {}", fix.chosen + 1),
                            machines_where(fix), fix.jit ? ", the JIT's rewrites included" : ""),
                style);
  text += '\n' + painted_diff(fix.repairs[fix.chosen].diff, style) + '\n';
  text +=
      paragraph(fix.limit.empty()
                    ? "Each repair is minimal: drop or weaken any one change, and the outcome is back. Mean cycles:"
                    : fmt::format("Each repair is proven, but may not be minimal: a search stopped at {}. Mean cycles:",
                                  fix.limit),
                style);
  text += costs(fix, style);
  if (!fix.is_java) return text;
  return text +
         paragraph("That holds for this lowering to these machines; `fenceline check` tells what any JVM may do.",
                   style);
}

std::string findings(const Fix& fix, TextStyle style) {
  const std::string example = printable(fix.example);
  switch (fix.verdict) {
    case Fix::Verdict::Repaired: return repaired(fix, style);
    case Fix::Verdict::Interleaving:
      return paragraph(
          fmt::format("No barrier helps: interleaving alone gives {}, with every access in program order. {}", example,
                      example == "DEADLOCK" || example == "STALE"
                          ? "The threads must wait for each other in another way."
                          : "It needs an atomic operation or a lock."),
          style);
    case Fix::Verdict::NoRemedy:
      return paragraph(
          fmt::format("No repair was found: {} needs a reordering, but remains with every barrier in place. "
                      "A barrier cannot stand between two accesses of one statement, so split that "
                      "statement; or see whether the machine obeys barriers.",
                      example),
          style);
    case Fix::Verdict::Unknown: return paragraph("No repair is proven: a search stopped at " + fix.limit + '.', style);
    case Fix::Verdict::Impossible: break;
  }
  if (fix.unneeded.empty()) return "Nothing needs to change.\n";
  return paragraph(fmt::format("It stays impossible on {} without these barriers, though another machine or another "
                               "outcome may need them:",
                               machines_where(fix)),
                   style) +
         "  " + listed(fix.unneeded, "\n  ") + '\n';
}

}  // namespace

std::vector<std::vector<std::string>> fix_table(const Fix& fix) {
  std::vector<std::vector<std::string>> rows{{""}};
  for (const Fix::Machine& each : fix.machines) rows[0].push_back(each.name);
  rows[0].emplace_back("changes");
  const auto add = [&rows](std::string label, const Fix::Cycles& cycles, std::string changes) {
    std::vector<std::string>& row = rows.emplace_back(1, std::move(label));
    for (const auto& mean : cycles) row.push_back(mean ? fmt::format("{:.1f}", *mean) : "no end");
    row.push_back(std::move(changes));
  };
  add("as it is", fix.unchanged, "");
  for (std::size_t i = 0; i < fix.repairs.size(); ++i) {
    add(fmt::format("repair {}", i + 1), fix.repairs[i].cycles, listed(fix.repairs[i].steps, "\n"));
  }
  add("full barriers", fix.full_barriers, "everywhere");
  return rows;
}

std::string fix_text(const Fix& fix, TextStyle style) {
  return paragraph(heading(fix), style, Ink::Bold) + findings(fix, style);
}

}  // namespace fenceline::report
