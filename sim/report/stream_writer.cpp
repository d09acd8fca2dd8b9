#include "sim/report/stream_writer.h"

#include <fmt/format.h>

#include "sim/report/stream_records.h"
#include "sim/report/window_filter.h"

namespace fenceline::report {
namespace {

using hardware::Event;
using Json = OrderedJson;

/// The story goes on past the window for this long. Hearing all of a long run would take several times as long as the
/// run.
constexpr std::uint64_t kLeastEventsTold = 500'000;

/// Events are formatted directly, which is several times faster than by way of a JSON tree.
class EventLines : public hardware::Listener {
 public:
  EventLines(std::ostream& out, const RunNames& names, const coherence::Protocol& protocol) : out_(out), names_(names) {
    for (const coherence::StateInfo& state : protocol.states) states_.push_back(json_line(state.name));
  }

  void on(const Event& event) override {
    const KindFormat& format = kind_formats().at(static_cast<std::size_t>(event.kind));
    line_ = fmt::format(R"({{"cycle":{},"core":{},"kind":"{}")", event.cycle, event.core, format.name);
    for (const Field field : format.fields) {
      line_.append(",\"").append(name_of(field)).append("\":").append(text_of(field, event));
    }
    out_ << line_ << "}\n";
    ++count_;
  }

  std::uint64_t count() const { return count_; }

 private:
  static std::string word(std::string_view text) { return fmt::format("\"{}\"", text); }

  std::string value(isa::Value number) const {
    const Json json = value_json(number, names_);
    return json.is_number() ? std::to_string(number) : json_line(json);
  }

  std::string values(const Event& event) const {
    const auto line = names_.lines().find(event.line);
    const std::size_t slots = line == names_.lines().end() ? 0 : std::min(line->second.size(), event.values.size());
    std::string text = "[";
    for (std::size_t slot = 0; slot < slots; ++slot) text.append(slot > 0 ? "," : "").append(value(event.values[slot]));
    return text + "]";
  }

  std::string text_of(Field field, const Event& event) const {
    constexpr std::array<std::string_view, 4> kSources{"hit", "miss", "forwarded", "stale"};
    constexpr std::array<std::string_view, 3> kCauses{"branch", "address", "overwritten"};
    switch (field) {
      case Field::Id: return std::to_string(event.id);
      case Field::Pc: return std::to_string(event.pc);
      case Field::Location: return std::to_string(event.location);
      case Field::Value: return value(event.value);
      case Field::Flag: return event.value != 0 ? "true" : "false";
      case Field::Source: return word(kSources.at(static_cast<std::size_t>(event.source)));
      case Field::Rule: return word(ordering::text_of(event.rule).key);
      case Field::Other: return std::to_string(event.other_id);
      case Field::Barrier: return std::to_string(event.barrier);
      case Field::Cause: return word(kCauses.at(static_cast<std::size_t>(event.cause)));
      case Field::Line: return std::to_string(static_cast<std::uint64_t>(event.line));
      case Field::Trigger: return word(coherence::name_of(event.trigger));
      case Field::From: return states_.at(event.from);
      case Field::To: return states_.at(event.to);
      case Field::Peer: return std::to_string(event.peer);
      case Field::Values: break;
    }
    return values(event);
  }

  std::ostream& out_;
  const RunNames& names_;
  std::vector<std::string> states_;
  std::string line_;
  std::uint64_t count_ = 0;
};

class StreamWriter : public Trace {
 public:
  StreamWriter(std::ostream& out, const RunHeader& header, CycleWindow window, std::uint64_t most_events)
      : out_(out),
        seed_(header.seed),
        remarks_(header.remarks),
        teller_(header, window),
        lines_(out, teller_.names(), header.config.protocol),
        filter_(header, window, lines_, most_events) {
    out_ << json_line(header_json(header, teller_.names())) << '\n';
  }

  void on(const Event& event) override {
    if (deaf_from_) return;
    if (++heard_ > kLeastEventsTold && filter_.has_closed_by(event.cycle)) {
      deaf_from_ = event.cycle;
      return;
    }
    teller_.on(event);
    filter_.on(event);
  }

  bool has_heard_enough() const override { return deaf_from_.has_value(); }

  void finish(const std::string& outcome, hardware::Cycle cycles) override {
    const CycleWindow shown = filter_.finish(cycles);
    if (deaf_from_ && *deaf_from_ < cycles)
      remarks_.push_back(fmt::format("The story covers the first {} cycles.", *deaf_from_));
    out_ << json_line({{"kind", "end"},
                       {"outcome", outcome},
                       {"seed", seed_ ? Json(std::to_string(*seed_)) : Json()},
                       {"remarks", remarks_},
                       {"cycles", cycles},
                       {"from", shown.from},
                       {"to", shown.to},
                       {"events", lines_.count()},
                       {"story", story_json(teller_.tell())}})
         << '\n';
  }

 private:
  std::ostream& out_;
  std::optional<std::uint64_t> seed_;
  std::vector<std::string> remarks_;
  Storyteller teller_;
  EventLines lines_;
  WindowFilter filter_;
  std::uint64_t heard_ = 0;
  std::optional<hardware::Cycle> deaf_from_;
};

class BusStreamWriter : public Trace {
 public:
  BusStreamWriter(std::ostream& out, const BusRun& run, CycleWindow window)
      : out_(out), window_(window), lines_(out, no_names_, run.config.protocol) {
    out_ << json_line(header_json(run)) << '\n';
  }

  void on(const Event& event) override {
    if (window_.holds(event.cycle)) lines_.on(event);
  }

  void finish(const std::string& /*outcome*/, hardware::Cycle cycles) override {
    out_ << json_line({{"kind", "end"},
                       {"cycles", cycles},
                       {"from", std::min(window_.from, cycles)},
                       {"to", std::min(window_.to, cycles)},
                       {"events", lines_.count()}})
         << '\n';
  }

 private:
  std::ostream& out_;
  CycleWindow window_;
  RunNames no_names_{RunHeader{.program = std::make_shared<isa::Program>()}};
  EventLines lines_;
};

}  // namespace

std::unique_ptr<Trace> stream_writer(std::ostream& out, const BusRun& run, CycleWindow window) {
  return std::make_unique<BusStreamWriter>(out, run, window);
}

std::unique_ptr<Trace> stream_writer(std::ostream& out, const RunHeader& header, CycleWindow window,
                                     std::uint64_t most_events) {
  return std::make_unique<StreamWriter>(out, header, window, most_events);
}

}  // namespace fenceline::report
