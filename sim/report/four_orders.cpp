#include "sim/report/four_orders.h"

#include <fmt/format.h>

#include <algorithm>

#include "sim/report/document.h"
#include "sim/report/json_line.h"

namespace fenceline::report {
namespace {

constexpr std::size_t kMostLines = 40;
constexpr std::size_t kMostEvents = 100'000;

std::string cell_of(std::vector<std::string> lines, bool is_cut) {
  is_cut = is_cut || lines.size() > kMostLines;
  lines.resize(std::min(lines.size(), kMostLines));
  return fmt::format("{}{}", fmt::join(lines, "\n"), is_cut ? "\n..." : "");
}

}  // namespace

FourOrders::FourOrders(const RunHeader& header, const jmm::Program& program, const Compiled* compiled)
    : header_(header),
      names_(header),
      program_(program),
      compiled_(compiled),
      lifetimes_(header, [this](const Lifetime& life) { add(life); }),
      entries_(program.threads.size()) {}

void FourOrders::on(const hardware::Event& event) {
  if (++events_ <= kMostEvents) lifetimes_.on(event);
}

bool FourOrders::has_heard_enough() const { return events_ > kMostEvents; }

void FourOrders::add(const Lifetime& life) {
  std::vector<Entry>& entries = entries_.at(static_cast<std::size_t>(life.core));
  if (life.discarded || entries.size() > kMostLines) return;
  const auto note = [&](std::string_view verb, isa::Value value, Moment executed, Moment observed) {
    std::string text = fmt::format("{} {}", verb, names_.holding(life.location, value));
    // The passes of a spin loop are shown once.
    if (entries.empty() || entries.back().text != text) entries.push_back({std::move(text), executed, observed});
  };
  if (life.loaded) note("read", life.read, life.loaded, life.invalidated ? life.invalidated : life.loaded);
  if (life.stored) note("write", life.written, life.buffered ? life.buffered : life.stored, life.stored);
}

std::string FourOrders::in_order(std::size_t thread, Moment Entry::*moment) const {
  std::vector<Entry> entries = entries_[thread];
  std::ranges::stable_sort(entries, {}, [moment](const Entry& it) { return (it.*moment).order; });
  std::vector<std::string> lines;
  for (const Entry& it : entries) lines.push_back(fmt::format("{:>4}  {}", (it.*moment).cycle, it.text));
  return cell_of(std::move(lines), events_ > kMostEvents);
}

std::string FourOrders::json(const std::string& outcome) {
  lifetimes_.flush();
  Document passages{
      {.text = fmt::format("On {}: {}", header_.machine, outcome.empty() ? "no outcome" : printable(outcome)),
       .leads = true}};
  for (std::size_t i = 0; i < program_.threads.size(); ++i) {
    const std::string written = cell_of(numbered(jmm::listing_of(program_, i, program_.threads[i])), false);
    if (written.empty()) continue;
    std::string rewritten = written;
    std::string text = program_.threads[i].name;
    for (const Compiled::Thread& thread : compiled_ == nullptr ? std::vector<Compiled::Thread>{} : compiled_->threads) {
      if (thread.index != i) continue;
      rewritten = cell_of(numbered(thread.compiled), false);
      for (const auto& [name, what] : thread.rewrites) text += fmt::format("; {}: {}", name, what);
    }
    passages.push_back({text + (rewritten == written ? ", compiled as written." : "."),
                        {{"Source order, by line", "Compiled order, by line", "Executed by the core, by cycle",
                          "Observed by other cores, by cycle"},
                         {written, rewritten, in_order(i, &Entry::executed), in_order(i, &Entry::observed)}}});
  }
  return json_line(passages_json(passages));
}

}  // namespace fenceline::report
