#include "sim/report/timeline.h"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <utility>

#include "sim/report/story.h"
#include "sim/report/timeline_grid.h"

namespace fenceline::report {
namespace {

constexpr std::size_t kFirstEvents = 400;
constexpr std::size_t kFirstEventsOfWindow = 10000;
constexpr std::size_t kLastEvents = 40;
constexpr std::size_t kFirstEventsOfCutRun = 100;
constexpr std::uint64_t kMostEventsHeard = 100'000;
constexpr std::size_t kSeenTold = 6;
constexpr std::size_t kUnseenTold = 4;
constexpr std::size_t kBarriersTold = 16;

struct Kept {
  hardware::Event event;
  std::uint64_t order = 0;
};

/// One rule can hold an access behind several others in turn; the timeline says so once.
bool goes_on_waiting(const Lifetime* life) {
  return life != nullptr && life->wait && !life->waits.empty() && life->waits.back().rule == life->wait->rule &&
         life->waits.back().barrier == life->wait->barrier;
}

bool is_about_same(const hardware::Event* above, const hardware::Event& event) {
  return above != nullptr && above->cycle == event.cycle && is_about_instruction(above->kind) && above->id == event.id;
}

/// The overtakings that the text has room for.
std::vector<Story::Overtaking> chosen_from(const Story& story) {
  std::vector<Story::Overtaking> chosen;
  std::size_t seen = 0;
  std::size_t unseen = 0;
  for (const Story::Overtaking& each : story.overtakings) {
    if (each.reordering.sighting ? ++seen <= kSeenTold : ++unseen <= kUnseenTold) chosen.push_back(each);
  }
  return chosen;
}

}  // namespace

struct Timeline::Parts {
  Parts(const RunHeader& header, TextStyle style, CycleWindow window)
      : teller(header), protocol(header.config.protocol), style(style), window(window) {}

  Storyteller teller;
  coherence::Protocol protocol;
  TextStyle style;
  CycleWindow window;
  std::vector<hardware::Event> starting_copies;
  std::vector<Kept> first;
  std::deque<Kept> last;
  std::uint64_t left_out = 0;
  std::size_t finished = 0;
  std::uint64_t heard = 0;
  std::optional<hardware::Cycle> deaf_from;
};

Timeline::Timeline(const RunHeader& header, TextStyle style, CycleWindow window)
    : parts_(std::make_unique<Parts>(header, style, window)) {}

Timeline::~Timeline() = default;

bool Timeline::has_heard_enough() const { return parts_->deaf_from.has_value(); }

void Timeline::on(const hardware::Event& event) {
  Parts& parts = *parts_;
  const bool is_asked_for = parts.window != CycleWindow{} && event.cycle <= parts.window.to;
  if (++parts.heard > kMostEventsHeard && !is_asked_for && !parts.deaf_from) {
    parts.deaf_from = event.cycle;
    if (parts.window == CycleWindow{}) parts.last.clear();
  }
  if (parts.deaf_from) return;
  parts.teller.on(event);
  // Queues go on emptying when the last thread is done, but the run is over.
  if (parts.finished == parts.teller.names().cores()) return;
  if (event.kind == hardware::EventKind::Finish) ++parts.finished;
  if (!parts.window.holds(event.cycle) || !has_cell(event, parts.teller.names())) return;
  if (is_starting_copy(event)) {
    parts.starting_copies.push_back(event);
    return;
  }
  const Lifetimes& lifetimes = parts.teller.lifetimes();
  if (event.kind == hardware::EventKind::Stall && goes_on_waiting(lifetimes.find(event.core, event.id))) return;
  Kept kept{event, lifetimes.now().order};
  if (parts.first.size() < (parts.window == CycleWindow{} ? kFirstEvents : kFirstEventsOfWindow)) {
    parts.first.push_back(std::move(kept));
    return;
  }
  parts.last.push_back(std::move(kept));
  if (parts.last.size() > kLastEvents) {
    parts.last.pop_front();
    ++parts.left_out;
  }
}

std::string Timeline::table() {
  Parts& parts = *parts_;
  const RunNames& names = parts.teller.names();
  const std::vector<Story::Overtaking> told = chosen_from(parts.teller.tell());
  if (parts.left_out > 0 && parts.window == CycleWindow{}) {
    parts.left_out += parts.first.size() - kFirstEventsOfCutRun;
    parts.first.resize(kFirstEventsOfCutRun);
  }
  std::vector<Cell> cells = starting_cells(parts.starting_copies, names, parts.protocol);
  std::vector<const hardware::Event*> above(names.cores());
  const auto add = [&](const Kept& kept) {
    const bool follows = is_about_same(std::exchange(above[kept.event.core], &kept.event), kept.event);
    Cell& cell = cells.emplace_back(cell_of(kept.event, follows, names, parts.protocol));
    for (std::size_t index = 0; index < told.size(); ++index) {
      const Reordering& reordering = told[index].reordering;
      if (reordering.later.performed.order != kept.order) continue;
      cell.text += fmt::format(" [{}]", index + 1);
      if (reordering.sighting) cell.ink = Ink::Red;
    }
  };
  std::for_each(parts.first.begin(), parts.first.end(), add);
  std::for_each(parts.last.begin(), parts.last.end(), add);
  if (cells.empty()) return "Nothing happened in these cycles.\n";

  const TimelineGrid grid(names, cells, static_cast<std::size_t>(parts.style.width), parts.style.colour);
  if (parts.left_out == 0) return grid.heading() + grid.rows(cells);
  if (parts.last.empty()) {
    const std::string rest = fmt::format(
        "The cycles after {} are left out. Choose some with --from and --to, or save them all with --trace.",
        cells.back().cycle);
    return grid.heading() + grid.rows(cells) + paragraph(rest, parts.style, Ink::Dim, "  ... ");
  }
  const std::size_t cut = cells.size() - parts.last.size();
  const std::string gap = fmt::format(
      "{} events of cycles {} to {} are left out. Choose cycles with --from and --to, "
      "or save them all with --trace.",
      parts.left_out, cells[cut - 1].cycle, cells[cut].cycle);
  return grid.heading() + grid.rows(std::span(cells).first(cut)) + paragraph(gap, parts.style, Ink::Dim, "  ... ") +
         grid.rows(std::span(cells).subspan(cut));
}

std::string Timeline::story() {
  Parts& parts = *parts_;
  const Story story = parts.teller.tell();
  const std::vector<Story::Overtaking> told = chosen_from(story);
  std::string text = parts.deaf_from ? fmt::format("What follows covers the first {} cycles.\n", *parts.deaf_from) : "";
  text += paragraph(story.summary, parts.style);
  bool told_unseen = false;
  for (std::size_t index = 0; index < told.size(); ++index) {
    const Story::Overtaking& each = told[index];
    const std::string lead = fmt::format("[{}] ", index + 1);
    const std::string title = fmt::format("{}: {}", each.title, name_of(each.reordering.mechanism));
    const bool seen = each.reordering.sighting.has_value();
    // With nothing seen, the first still gets its explanation.
    if (seen || index == 0) {
      text += '\n' + paragraph(title, parts.style, Ink::Bold, lead);
      for (const std::string* part : {&each.how, &each.sighting, &each.remedy}) {
        text += paragraph(*part, parts.style, Ink::Plain, std::string(lead.size(), ' '));
      }
      continue;
    }
    if (!std::exchange(told_unseen, true)) text += "\nAlso reordered, though no other core was seen to notice:\n";
    text += paragraph(title, parts.style, Ink::Plain, lead);
  }
  const std::size_t untold = story.overtakings.size() + story.overtakings_left_out - told.size();
  if (untold > 0) text += fmt::format("... and {} more.\n", untold);

  if (!story.barriers.empty() || !story.idle_barriers.empty())
    text += '\n' + paint("What the barriers cost", Ink::Bold, parts.style.colour) + '\n';
  for (std::size_t index = 0; index < std::min(story.barriers.size(), kBarriersTold); ++index) {
    text += paragraph(story.barriers[index].text, parts.style, Ink::Plain, "  ");
  }
  if (story.barriers.size() > kBarriersTold)
    text += fmt::format("  ... and {} more.\n", story.barriers.size() - kBarriersTold);
  return text + paragraph(story.idle_barriers, parts.style, Ink::Plain, "  ");
}

}  // namespace fenceline::report
